//! No work is lost, and no secret gets out.

mod growth;
mod overwriting;
mod private;
mod secrets;
mod writing;

use bivouac::internals::engine::{Game, Record};
use bivouac::internals::scenario;

use crate::shell::Shell;
use crate::support::*;

impl Shell {
    /// With this game in `game.bivouac`.
    fn holding(play: &Play) -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("game.bivouac", play.0.record().to_bytes());
        shell
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn game(&self, name: &str) -> Game {
        scenario::resume(Record::load(&self.path(name)).unwrap())
    }

    /// Hidden ones too, in order.
    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A command must be refused for this cause, and leave a file as it was.
    #[track_caller]
    fn spares(&self, file: &str, line: &str, cause: &str) {
        let before = self.bytes(file);
        let (status, _, said) = self.run(line);
        assert!(status == 1 && said.contains(cause), "{line}: {status}, {said}");
        assert!(self.bytes(file) == before, "{line}");
    }
}

/// With the battle of Lorraine at its result form.
fn at_table() -> Play {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    play.attack().lay_table();
    play
}
