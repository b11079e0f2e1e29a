//! What is past a stated limit is refused, and the message gives the limit.

use bivouac::internals::engine::Record;
use bivouac::internals::scenario::Origin;
use rmpv::Value;

use crate::shell::Shell;
use crate::support::Draft;

/// A record with its last chunk altered, and a checksum to match.
pub fn forge(record: &[u8], alter: impl FnOnce(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let (signature, mut body) = record.split_at("bivouac record 1\n".len());
    let Value::Map(mut fields) = rmpv::decode::read_value(&mut body).unwrap() else { panic!() };
    let (_, open) = fields.iter_mut().find(|it| it.0.as_str() == Some("open")).unwrap();
    let plain = alter(&zstd::decode_all(open.as_slice().unwrap()).unwrap());
    *open = Value::Binary(zstd::encode_all(&plain[..], 1).unwrap());
    let mut forged = signature.to_vec();
    rmpv::encode::write_value(&mut forged, &Value::Map(fields)).unwrap();
    forged.extend(blake3::hash(&forged).as_bytes());
    forged
}

#[test]
fn a_record_that_is_too_large_or_unpacks_to_too_much_or_nests_too_deep_is_refused() {
    let shell = Shell::playing("danube-1809", "");
    let clean = std::fs::read(shell.path("game.bivouac")).unwrap();
    assert!(Record::from_bytes(&forge(&clean, <[u8]>::to_vec)).is_ok());
    shell.write("bomb.bivouac", forge(&clean, |_| vec![0; 101 << 20]));
    // A field that nobody knows, holding a list within a list, and so on.
    let nested = [&b"\x81\xa1x"[..], &[0x91; 100_000]].concat();
    shell.write("deep.bivouac", forge(&clean, |_| nested));
    std::fs::File::create(shell.path("huge.bivouac")).unwrap().set_len(201 << 20).unwrap();
    for (name, cause) in [
        ("bomb", "too large: a part of it unpacks to over 100 MB"),
        ("deep", "damaged: depth limit exceeded"),
        ("huge", "too large: it is over 200 MB"),
    ] {
        let (status, _, said) = shell.run(&format!("show {name}.bivouac"));
        assert!(status == 1 && said.contains(cause), "{name}: {said}");
    }
}

#[test]
fn a_record_that_contradicts_itself_ends_in_a_message() {
    let shell = Shell::playing("danube-1809", "");
    let clean = std::fs::read(shell.path("game.bivouac")).unwrap();
    let without_sides = |mut plain: &[u8]| {
        let Value::Map(mut chunk) = rmpv::decode::read_value(&mut plain).unwrap() else { panic!() };
        let Value::Array(snapshot) = &mut chunk[0].1 else { panic!() };
        snapshot.retain(|change| change["Put"][1]["Side"].is_nil());
        let mut plain = Vec::new();
        rmpv::encode::write_value(&mut plain, &Value::Map(chunk)).unwrap();
        plain
    };
    shell.write("game.bivouac", forge(&clean, without_sides));
    let (status, _, said) = shell.run("show game.bivouac --json");
    assert!(
        status == 1 && said.contains("contradicts itself") && said.contains("must have Side"),
        "{said}"
    );
}

#[test]
fn a_scenario_that_is_too_large_too_crowded_or_too_deep_is_refused() {
    let shell = Shell(tempfile::tempdir().unwrap());
    shell.ok("init mine --from danube-1809");
    let root = shell.read("mine/scenario.ron");
    let crowd: String = (0..20_000)
        .map(|it| {
            format!(r##"(id: "p{it}", name: "P", counter: "#000000", wash: "#000000", flag: []),"##)
        })
        .collect();
    let nested = format!("{}Forced{}", "Not(".repeat(50_000), ")".repeat(50_000));
    for (text, cause) in [
        (root.clone() + &" ".repeat(2 << 20), "it is over 2 MB"),
        (root.replace("when: Forced", &format!("when: {nested}")), "this is nested too deeply"),
        (root.replace("powers: [", &format!("powers: [{crowd}")), "from 1 to 31 powers, not 20002"),
    ] {
        shell.write("mine/scenario.ron", text);
        let (status, out, said) = shell.run("check mine");
        assert!(status == 1 && (out + &said).contains(cause), "{cause}: {said:.300}");
    }
}

#[test]
fn no_more_than_two_hundred_faults_are_listed() {
    let strays: String = (0..1000).map(|it| format!("\"nowhere-{it}\",\n")).collect();
    let draft = Draft(Origin::Shipped("danube-1809".into()).read().unwrap());
    let faults =
        draft.edit("forces.ron", "points: [", &format!("points: [{strays}")).check().unwrap_err();
    assert_eq!(faults.0.len(), 201);
    assert!(faults.to_string().contains("there are over 200 faults; only the first are listed"));
}
