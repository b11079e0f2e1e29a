//! Files are replaced whole, by one writer at a time.

use bivouac::internals::engine::RecordError;
use bivouac::internals::model::*;

use super::*;

#[test]
fn a_hundred_races_of_two_commands_lose_no_order() {
    let shell = Shell::playing("four-seasons", "");
    let opening = shell.bytes("game.bivouac");
    for race in 0..100 {
        shell.write("game.bivouac", &opening);
        std::thread::scope(|scope| {
            for seat in ["brunswick", "bavaria"] {
                let shell = &shell;
                scope.spawn(move || shell.ok(&format!("order game.bivouac --seat {seat} pass")));
            }
        });
        assert_eq!(shell.game("game.bivouac").record().orders().unwrap().len(), 2, "race {race}");
    }
    assert_eq!(shell.names_in(""), ["game.bivouac"]);
}

#[test]
fn what_could_not_be_loaded_is_not_saved() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    let name = Name { slug: "long".into(), text: "a".repeat(101 << 20).into() };
    play.0.tamper(vec![Change::Put(Id(0), name.into())]);
    let refusal = play.0.record().to_checked_bytes().map(drop).unwrap_err();
    assert!(matches!(refusal, RecordError::Unloadable(_)), "{refusal}");
    assert!(refusal.to_string().contains("a part of it unpacks to over 100 MB"));
}

#[test]
fn a_save_that_lacks_a_later_resource_opens_with_its_default() {
    let shell = Shell::with_game("");
    let clean = shell.bytes("game.bivouac");
    let without = |resource: &'static str| {
        crate::limits::forge(&clean, |mut plain| {
            let mut chunk = rmpv::decode::read_value(&mut plain).unwrap();
            let rmpv::Value::Map(fields) = &mut chunk else { panic!() };
            let rmpv::Value::Array(snapshot) = &mut fields[0].1 else { panic!() };
            let before = snapshot.len();
            snapshot.retain(|change| change["Set"][resource].is_nil());
            assert_eq!(snapshot.len(), before - 1);
            let mut plain = Vec::new();
            rmpv::encode::write_value(&mut plain, &chunk).unwrap();
            plain
        })
    };
    let older = scenario::resume(Record::from_bytes(&without("Threshold")).unwrap());
    assert_eq!(older.digest(), shell.game("game.bivouac").digest());
    let cause = Record::from_bytes(&without("Calendar")).err().unwrap().to_string();
    assert!(cause.ends_with("a snapshot is incomplete"), "{cause}");
}

#[cfg(unix)]
mod unix {
    use std::fs::Permissions;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    /// Runs a command that cannot write more than a few kilobytes to a file. It is killed when it tries
    /// to, or else is told that it cannot, as by a full disk.
    fn run_cramped(shell: &Shell, line: &str, is_killed: bool) -> std::process::Output {
        let trap = if is_killed { "" } else { "trap '' XFSZ;" };
        let script = format!("{trap} ulimit -c 0; ulimit -f 20; exec \"$0\" {line}");
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_bivouac")]).current_dir(shell.0.path());
        command.output().unwrap()
    }

    #[test]
    fn a_full_disk_leaves_the_last_good_save_and_the_last_good_map() {
        let shell = Shell::with_game("");
        shell.ok("init mine");
        let map = shell.names_in("mine/map");
        for (line, file) in [
            ("order game.bivouac pass", "game.bivouac"),
            ("atlas mine/map", "mine/map/geometry.ron"),
        ] {
            let before = shell.bytes(file);
            let ran = run_cramped(&shell, line, false);
            assert_eq!(ran.status.code(), Some(1));
            assert!(String::from_utf8_lossy(&ran.stderr).contains("File too large"), "{ran:?}");
            assert!(shell.bytes(file) == before);
        }
        assert_eq!(shell.names_in("mine/map"), map);
        shell.ok("check mine");
    }

    #[test]
    fn a_kill_in_mid_save_leaves_the_last_good_save_and_the_next_save_clears_up() {
        let shell = Shell::with_game("");
        let before = shell.bytes("game.bivouac");
        for line in ["order game.bivouac pass", "new four-seasons --out never.bivouac"] {
            assert_eq!(run_cramped(&shell, line, true).status.code(), None);
        }
        assert!(shell.bytes("game.bivouac") == before);
        assert_eq!(shell.names_in("").len(), 3);
        shell.ok("order game.bivouac pass");
        assert_eq!(shell.names_in(""), ["game.bivouac"]);
    }

    #[test]
    fn a_save_goes_through_a_link_and_keeps_the_files_mode() {
        let shell = Shell::with_game("");
        let set_mode = |mode| {
            std::fs::set_permissions(shell.path("game.bivouac"), Permissions::from_mode(mode))
                .unwrap()
        };
        set_mode(0o600);
        symlink("game.bivouac", shell.path("link.bivouac")).unwrap();
        shell.ok("order link.bivouac pass");
        assert!(shell.path("link.bivouac").is_symlink());
        assert_eq!(shell.game("game.bivouac").record().orders().unwrap().len(), 1);
        let mode = shell.path("game.bivouac").metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);

        set_mode(0o400);
        shell.spares("game.bivouac", "order link.bivouac pass", "it is read-only");
    }
}
