//! Letters as mail programs save them and as umpires post them: twice, out of order, or a round late.

use super::case;
use crate::shell::{Shell, named};

fn seasons() -> Shell {
    Shell::playing("four-seasons", "")
}

fn post(shell: &Shell, cases: &[&str]) -> String {
    for name in cases {
        std::fs::copy(case(name), shell.path(name)).unwrap();
    }
    shell.ok(&format!("post game.bivouac {}", cases.join(" ")))
}

fn place(shell: &Shell, piece: &str) -> String {
    named(&shell.show("")["pieces"], piece)["province"].as_str().unwrap().into()
}

/// Where Bavaria's first three corps stand, when the others have been gone on without.
fn outcome(shell: &Shell) -> [String; 3] {
    shell.ok("post game.bivouac --without nassau --without bohemia --without brunswick");
    ["i", "ii", "iii"].map(|number| place(shell, &format!("bavaria-{number}-corps")))
}

#[test]
fn each_letter_moves_what_its_writer_meant() {
    let start = ["i", "ii", "iii"].map(|it| place(&seasons(), &format!("bavaria-{it}-corps")));
    let first_to = |to: &str| [to.into(), start[1].clone(), start[2].clone()];
    for (posts, wanted) in [
        (&[&["01a-first.txt", "01b-correction.txt"][..]][..], first_to("landshut")),
        (&[&["01a-first.txt"], &["01b-correction.txt"]], first_to("landshut")),
        (&[&["02-reply-above-old-orders.txt"]], first_to("landshut")),
        (&[&["03-divider.txt"]], ["ulm", "nuremberg", "nuremberg"].map(String::from)),
        (&[&["04-all-hold-last.txt"]], first_to("ulm")),
        (&[&["05a-march.txt"], &["05b-cancel.txt"]], start.clone()),
        (&[&["05a-march.txt", "05b-cancel.txt"]], start.clone()),
        (&[&["07-thunderbird.eml"]], first_to("ulm")),
        (&[&["08-ordinary-letter.txt"]], ["ulm", "nuremberg", "landshut"].map(String::from)),
        (&[&["09-below-the-quote.txt"]], first_to("ulm")),
    ] {
        let shell = seasons();
        posts.iter().for_each(|cases| _ = post(&shell, cases));
        assert_eq!(outcome(&shell), wanted, "{posts:?}");
    }
}

#[test]
fn a_leader_next_door_rides_up_to_the_corps_that_he_is_to_march_with() {
    let shell = Shell::playing("france-1813", "");
    post(&shell, &["06-with-napoleon.txt"]);
    let others = shell.show("")["seats"].as_array().unwrap().clone();
    let others =
        others.iter().map(|it| it["id"].as_str().unwrap()).filter(|it| *it != "france-east");
    let without: String = others.map(|seat| format!(" --without {seat}")).collect();
    shell.ok(&format!("post game.bivouac{without}"));
    assert_eq!([place(&shell, "ney"), place(&shell, "napoleon")], ["burgundy", "burgundy"]);
}

#[test]
fn a_corps_goes_by_its_commanders_name() {
    let shell = Shell::playing("italy-1796", "");
    let receipt = post(&shell, &["10-commander.txt"]);
    assert!(receipt.contains("Melas’s Corps marches to Innsbruck"), "{receipt}");
    let pieces = shell.show("")["pieces"].as_array().unwrap().clone();
    assert!(pieces.iter().any(|it| it["name"] == "Melas’s Corps" && it["province"] == "innsbruck"));
}

#[test]
fn saved_mail_is_read_in_any_encoding_and_what_it_quotes_is_not() {
    let mail = |headers: &str, body: &str| {
        format!(
            "From: Sam <sam@example.org>\r\nSubject: Re: Report to Bavaria\r\nMIME-Version: 1.0\r\n{headers}\r\n\r\n{body}"
        )
    };
    let old = "I Corps to Landshut";
    for text in [
        mail("Content-Type: text/plain; charset=iso-8859-1\r\nContent-Transfer-Encoding: quoted-printable", "Gr=FC=DFe!\r\nI Corps =\r\nto Ulm"),
        mail("Content-Type: text/plain\r\nContent-Transfer-Encoding: base64", "SSBDb3JwcyB0byBVbG0="),
        mail("Content-Type: text/html", "<table><tr><td><p>I Corps</p></td><td><p>Munich</p></td><td><p>Ulm</p></td></tr></table>"),
        mail("Content-Type: text/plain; format=flowed", "I Corps \r\nto Ulm\r\n-- \r\nSam"),
        mail("Content-Type: text/html", &format!("<div>Hello</div><div>I&nbsp;Corps to <b>Ulm</b></div><blockquote><p>{old}</p></blockquote>")),
        mail(
            "Content-Type: multipart/alternative; boundary=b",
            "--b\r\nContent-Type: text/plain\r\n\r\nI Corps to Ulm\r\n--b\r\nContent-Type: text/html\r\n\r\n<p>I Corps to Ulm</p>\r\n--b--",
        ),
        format!("Seat: Bavaria\nI Corps to Ulm\n\nAm 3.1.2027 um 10:00 schrieb Sam <\nsam@example.org>:\n{old}"),
        format!("Seat: Bavaria\nI Corps to Ulm\n-----Original Message-----\n{old}"),
        format!("I Corps to Ulm\n____\nVon: Sam\nGesendet: Montag\nBetreff: Orders from Bavaria\n\n{old}"),
        "One more for you\n---------- Forwarded message ---------\nFrom: Sam\nTo: Umpire\n\nSeat: Bavaria\nI Corps to Ulm".into(),
    ] {
        let shell = seasons();
        shell.write("mail.eml", &text);
        shell.ok("post game.bivouac mail.eml");
        assert_eq!(outcome(&shell)[0], "ulm", "{text}");
    }
}

#[test]
fn an_order_that_is_struck_out_is_not_obeyed() {
    let shell = seasons();
    shell.write(
        "bavaria.eml",
        "Content-Type: text/html\n\n<p>I Corps holds</p><p><s>II Corps to Nuremberg</s></p>",
    );
    assert!(shell.run("post game.bivouac bavaria.eml").2.contains("struck out"));
}

#[test]
fn orders_that_are_typed_below_a_whole_report_are_read() {
    let shell = seasons();
    shell.ok("reports game.bivouac --out . --seat bavaria");
    shell.write("reply.txt", shell.read("bavaria.txt") + "\nI Corps to Landshut");
    shell.ok("post game.bivouac reply.txt");
    assert_eq!(outcome(&shell)[0], "landshut");
}

#[test]
fn the_mail_with_the_later_date_wins_whichever_is_posted_first() {
    for line in ["post game.bivouac late.eml early.eml", "post game.bivouac early.eml late.eml"] {
        let shell = seasons();
        for (name, hour, to) in [("early", 10, "Ulm"), ("late", 11, "Landshut")] {
            let headers = format!(
                "Message-ID: <{name}@example.org>\nDate: Mon, 4 Jan 2027 {hour}:00:00 +0000"
            );
            shell.write(
                &format!("{name}.eml"),
                format!("{headers}\n\nSeat: Bavaria\nI Corps to {to}"),
            );
        }
        shell.ok(line);
        assert_eq!(outcome(&shell)[0], "landshut", "{line}");
    }
}

#[test]
fn a_letter_that_has_been_posted_plays_no_second_round_unless_the_umpire_says_so() {
    let shell = seasons();
    for seat in ["bavaria", "nassau", "bohemia", "brunswick"] {
        shell.write(&format!("{seat}-turn-1.txt"), "No orders");
    }
    shell.ok("post game.bivouac *.txt");
    let before = shell.show("");
    let (status, _, error) = shell.run("post game.bivouac *.txt");
    assert_eq!((status, &shell.show("")), (1, &before));
    assert!(error.contains("it has been posted already, for Winter 1806"), "{error}");

    shell.write("late.txt", "Seat: Bavaria\nReport: 1\nI Corps to Ulm");
    assert!(shell.run("post game.bivouac late.txt").2.contains("it answers report 1"));
    shell.ok("post game.bivouac *-1.txt --again");
    assert_eq!(shell.show("")["turn"], 3);
}

#[test]
fn a_preview_reads_every_line_back_with_the_faults_and_changes_nothing() {
    let shell = seasons();
    let before = std::fs::read(shell.path("game.bivouac")).unwrap();
    shell.write("bavaria.txt", "Hello\nI Corps to Ulm");
    shell.write("nassau.txt", "I Corps to Munich");
    assert!(shell.ok("post game.bivouac bavaria.txt --preview").contains("I Corps marches to Ulm"));
    let (status, told, error) = shell.run("post game.bivouac bavaria.txt nassau.txt --preview");
    assert!(
        status == 1
            && told.contains("\"Hello\": passed over")
            && error.starts_with("nassau.txt: line 1")
    );
    assert_eq!(std::fs::read(shell.path("game.bivouac")).unwrap(), before);
}
