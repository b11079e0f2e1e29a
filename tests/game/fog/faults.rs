//! What `check` says of a fog that makes no sense.

use super::*;

#[test]
fn each_fault_of_the_fog_names_its_cause() {
    for (file, old, new, cause) in [
        (ROOT, "fog: (", "fog: (corps: 0, ", "`corps` must be from 1 to 12"),
        (ROOT, "risk: 50", "risk: 101", "`risk` must be from 0 to 100"),
        (ROOT, "Couriers,", "", "the sequence needs `Couriers`"),
        (ROOT, TABLE, "", "`Couriers` needs `couriers` within `fog`"),
        ("forces.ron", r#"like: "reille""#, r#"like: "reile""#, "reille"),
        ("forces.ron", r#""left-feint""#, r#""ney""#, "already has this id"),
        (
            "forces.ron",
            r#""reille", at: "maubeuge""#,
            r#""reille", at: "ath""#,
            "another side’s command",
        ),
    ] {
        let faults = waterloo().edit(file, old, new).check().unwrap_err().0;
        assert!(faults.len() == 1 && faults[0].cause.contains(cause), "{cause}: {faults:?}");
    }
}
