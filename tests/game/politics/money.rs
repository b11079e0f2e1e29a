//! Trade, gold, loans, unrest and the ledger.

use bivouac::internals::rules::economy;

use super::*;

fn ports(play: &Play, power: &str) -> f64 {
    play.read(|board| {
        board
            .all::<Owner>()
            .filter(|(at, owner)| board.slug(owner.0) == power && board.the::<Province>(*at).port)
            .count() as f64
    })
}

/// Plays to the last question before the quarter's accounts, and scripts their dice.
fn with_dice<'p>(play: &'p mut Play, month: &str, dice: &[u16]) -> &'p mut Play {
    play.at_start_of(month)
        .until(FRANCE, Question::Precedence)
        .dice(dice)
        .until(FRANCE, Question::Builds)
}

#[test]
fn ports_at_peace_with_britain_pay_both_unless_either_forbids_it() {
    let mut play = start(&quiet());
    play.cannot_plan(RUSSIA, "adopt turkey embargo", "for Great Britain");
    play.plan(RUSSIA, "adopt great-britain embargo")
        .plan(BRITAIN, "adopt turkey embargo")
        .at_start_of("1796-10");
    let open = [AUSTRIA, PRUSSIA, SPAIN].map(|power| ports(&play, power) / 2.0);
    assert_eq!([AUSTRIA, PRUSSIA, SPAIN].map(|it| play.account(it, Account::Ports)), open);
    assert_eq!([FRANCE, RUSSIA, TURKEY].map(|it| play.account(it, Account::Ports)), [0.0; 3]);
    assert_eq!(
        [Account::Ports, Account::Colonies].map(|it| play.account(BRITAIN, it)),
        [open.iter().sum(), 30.0]
    );
}

#[test]
fn britain_can_stop_a_powers_american_trade_at_the_risk_of_war() {
    for (dice, colonies, standing) in [([1, 2], 30.0, 28), ([1, 1], 15.0, 27)] {
        let mut play = start(&quiet().starting("1796-10"));
        with_dice(play.plan(BRITAIN, "adopt france search"), "1796-12", &dice);
        assert_eq!([FRANCE, SPAIN].map(|it| play.account(it, Account::America)), [0.0, 3.0]);
        assert_eq!(play.at_start_of("1797-01").standing(BRITAIN), standing);
        assert_eq!(play.at_start_of("1797-04").account(BRITAIN, Account::Colonies), colonies);
    }
}

#[test]
fn the_gold_convoy_comes_each_september_by_two_dice_and_less_in_a_war_with_britain() {
    for (draft, dice, gold) in [
        (quiet(), [3, 4], 28.0),
        (quiet().at_war(SPAIN, BRITAIN), [3, 4], 16.0),
        (quiet().at_war(SPAIN, BRITAIN), [2, 2], 0.0),
    ] {
        let mut play = start(&draft);
        assert_eq!(with_dice(&mut play, "1796-09", &dice).account(SPAIN, Account::Gold), gold);
        assert_eq!(play.at_start_of("1797-01").account(SPAIN, Account::Gold), 0.0);
    }
}

fn holding(cities: &str) -> Draft {
    staged(&[(FRANCE, &format!("Garrisons([{cities}], (infantry: 1))"))]).at_war(FRANCE, SPAIN)
}

#[test]
fn under_its_option_cadiz_is_a_second_capital() {
    for (cities, options, taxes, standing) in [
        (r#""madrid""#, &[][..], 0.0, 24),
        (r#""cadiz""#, &[], 32.0, 25),
        (r#""madrid""#, &["cadiz"], 26.0, 24),
        (r#""cadiz""#, &["cadiz"], 32.0, 24),
        (r#""madrid", "cadiz""#, &["cadiz"], 0.0, 23),
    ] {
        let mut play = begin(&holding(cities), 1, options);
        play.until(FRANCE, Question::Builds);
        assert_eq!(
            (play.account(SPAIN, Account::Home), play.standing(SPAIN)),
            (taxes, standing),
            "{cities} {options:?}"
        );
    }
}

#[test]
fn under_its_option_each_three_years_without_madrid_take_two_off_the_gold() {
    let mut play = begin(&holding(r#""madrid""#), 1, &["spanish-america"]);
    let penalty = |play: &Play| {
        play.read(|board| board.all::<Discontent>().map(|(_, it)| it.penalty).sum::<u8>())
    };
    assert_eq!(
        ["1799-06", "1799-07", "1802-07"].map(|month| penalty(play.at_start_of(month))),
        [0, 2, 4]
    );
    play.at_start_of("1802-10").assert_told("−4 restless colonies");
    assert_eq!(penalty(start(&holding(r#""madrid""#)).at_start_of("1799-08")), 0);
}

#[test]
fn a_loan_is_paid_at_the_end_of_the_quarter_as_far_as_the_money_goes() {
    let mut play = start(&quiet());
    play.cannot_plan(BRITAIN, "lend france 5", "There is a war");
    play.plan(BRITAIN, "lend austria 12.5").plan(TURKEY, "lend russia 900").at_start_of("1796-09");
    assert_eq!(play.money(AUSTRIA), 30.0);
    play.at_start_of("1796-10");
    assert_eq!(
        [
            play.account(BRITAIN, Account::Loans),
            play.account(AUSTRIA, Account::Loans),
            play.money(TURKEY)
        ],
        [-12.5, 12.5, 0.0]
    );
}

#[test]
fn standing_is_traded_for_money_or_men_and_back() {
    let mut play = start(&quiet().restanding(29, 24).restanding(30, 21));
    play.plan(FRANCE, "decree tax")
        .plan(BRITAIN, "decree largesse")
        .plan(RUSSIA, "decree conscript")
        .plan(PRUSSIA, "decree furlough");
    play.until(FRANCE, Question::Builds);
    assert_eq!([FRANCE, BRITAIN, RUSSIA, PRUSSIA].map(|it| play.standing(it)), [31, 25, 26, 22]);
    assert_eq!([FRANCE, BRITAIN].map(|it| play.account(it, Account::Measures)), [10.0, -30.0]);
    let men = |power| {
        play.read(|board| board.the::<Reserve>(board.find::<Character>(power).unwrap()).manpower.0)
    };
    assert_eq!([RUSSIA, PRUSSIA].map(men), [28 + 5, 20 + 18 - 15]);
}

#[test]
fn in_the_low_rows_taxes_may_fail_and_a_conquest_break_away() {
    for (die, taxes, status) in
        [(3, 27.5, "Baden, neutral"), (4, 55.0, "Baden, conquered by Austria")]
    {
        let mut play = start(&quiet().restanding(22, 5).starting("1796-10"));
        with_dice(&mut play, "1796-12", &[die, die, 2]).at_start_of("1797-01");
        assert_eq!(
            (play.account(AUSTRIA, Account::Home), &*play.status("karlsruhe")),
            (taxes, status)
        );
    }
}

#[test]
fn the_forecast_is_what_the_quarter_brings() {
    let mut play = start(&europe());
    play.treaty(AUSTRIA, "surrender france", &["tribute"])
        .at_start_of("1796-12")
        .until(TURKEY, Question::Move);
    let forecasts = play.read(|board| {
        [FRANCE, BRITAIN, AUSTRIA]
            .map(|it| economy::forecast(board, board.find::<Power>(it).unwrap()))
    });
    play.dice(&[6; 200]).until(FRANCE, Question::Builds);
    let pages = play.read(|board| {
        [FRANCE, BRITAIN, AUSTRIA]
            .map(|it| board.the::<Ledger>(board.find::<Power>(it).unwrap()).page.clone())
    });
    assert_eq!(forecasts.each_ref().map(Page::income), pages.each_ref().map(Page::income));
}
