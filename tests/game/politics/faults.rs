//! Faults in the file of politics, and orders that are mistyped.

use super::*;

#[test]
fn a_fault_in_the_politics_is_named_with_its_place() {
    for (file, old, new, cause) in [
        (POLITICS, r#"trader: "great-britain""#, r#"trader: "grate-britain""#, "great-britain"),
        (POLITICS, "(7.8, 8.8)", "(0, 8.8)", "`usual` in `quota` must be from 0.01"),
        (POLITICS, r#"weds_after: "empire""#, r#"weds_after: "empyre""#, "trigger"),
        (
            POLITICS,
            r#"(power: "russia", quota: (7.6, 8.6), par: 55, american_trade: 2),"#,
            "",
            "needs an entry",
        ),
        (POLITICS, "month: 9", "month: 13", "`month` must be from 1 to 12"),
        (POLITICS, "compel: 42", "compel: 4", "must rise"),
        (POLITICS, "fading: 10", "fading: 110", "`fading` must be from 0 to 100"),
        (POLITICS, r#""ushant""#, r#""ushent""#, "ushant"),
        (POLITICS, r#"needs: ["masovia"]"#, r#"needs: ["mazovia"]"#, "masovia"),
        (POLITICS, r#"needs: ["masovia"]"#, "needs: []", "regions in `needs`"),
        (POLITICS, r#"state: "poland""#, r#"state: "russia""#, "this is a power"),
        (POLITICS, "dominion: 17", "dominon: 17", "did you mean `dominion`"),
        (ROOT, r#"politics: "politics.ron","#, "", "needs `politics` within `land`"),
        (ROOT, "1801-12", "1701-12", "an ending"),
    ] {
        let faults = europe()
            .edit(file, old, new)
            .check()
            .err()
            .unwrap_or_else(|| panic!("{new} passes"))
            .to_string();
        assert!(faults.contains(cause) && faults.contains(&format!("{file}:")), "{new}: {faults}");
    }
}

#[test]
fn a_mistyped_political_order_says_what_is_wanted() {
    let mut play = start(&quiet());
    for (order, why) in [
        ("declare napels", "naples"),
        ("offer spain friendship", "offer"),
        ("lend spain lots", "not a sum of money"),
        ("lend spain -3", "not a sum of money"),
        ("declare", "declare POWER|STATE"),
        ("declare poland", "not on the map"),
        ("declare holland", "belongs to France"),
        ("demand cede", "demand TERM"),
        ("rest 9", "3"),
    ] {
        play.cannot_plan(FRANCE, order, why);
    }
    play.plan(FRANCE, "Declare War on NAPLES");
}
