//! Names, links and the words for them.

use super::*;
use crate::logic::{Focus, Link};

/// The step that the technique's rung finds in a position.
fn found(technique: Technique, limits: &str) -> Deduction {
    let (_, find) = StepOrder::EXPLAINER.rungs.iter().rfind(|(easiest, _)| *easiest <= technique).unwrap();
    let position = position(limits);
    Deduction::new(find(&position, &first(technique)).expect(limits), position)
}

#[test]
fn each_familiar_name_has_its_shape_and_a_near_miss_has_another() {
    use Technique::{BivalueGrave, ForcingChain, XChain};
    for (technique, limits, name) in [
        (XChain, "5r1=14 5r5=15", "Skyscraper"),
        (XChain, "5c1=14 5c5=15", "Skyscraper"),
        // The lines are parallel, but a box joins them.
        (XChain, "5r1=14 5r2=25", "Turbot Fish"),
        (XChain, "5r1=27 5c1=27", "Two-String Kite"),
        // One string is a box.
        (XChain, "5b1=24 5r7=17", "Turbot Fish"),
        (XChain, "5r1=14 5r4=47 5r7=27", "AIC"),
        (XChain, "11=15 14=15 51=15 55=15 5r1=14 5r5=15", "Remote Pairs"),
        (XChain, "11=15 14=15 51=15 55=25 5r1=14 5r5=15", "Skyscraper"),
        (ForcingChain, "11=12 15=12 55=12 59=12", "Remote Pairs"),
        (ForcingChain, "11=12 15=23 55=34 59=14", "XY-Chain"),
        (XChain, "11=12 15=23 55=34 51=14", "XY-Chain"),
        // One cell has a third candidate, and a row stands in for it.
        (ForcingChain, "11=12 15=23 3r5=59 99=13", "AIC"),
        (ForcingChain, "11=12 55=12 1r9=15", "W-Wing"),
        // The two cells are not alike.
        (ForcingChain, "11=12 15=13 1r9=15 3c9=15 2r5=19", "AIC"),
        (
            BivalueGrave,
            "379412856812965.7.54637891269784123523.756.89.5829376..6.527.9872.68954.985134627",
            "BUG+1",
        ),
    ] {
        assert_eq!(found(technique, limits).name(), name, "{limits}");
    }
}

#[test]
fn only_a_grave_with_one_extra_candidate_is_a_bug_plus_one() {
    let mut names = Vec::new();
    for deduction in all_steps().filter(|deduction| deduction.step.technique == Technique::BivalueGrave) {
        let marks = deduction.position.marks();
        let extra = marks.iter().count() - 2 * marks.cells().len();
        assert_eq!(deduction.name(), if extra == 1 { "BUG+1" } else { "bivalue universal grave" });
        names.push(deduction.name());
    }
    assert!(names.iter().any(|name| *name != names[0]));
}

#[test]
fn a_chain_is_told_a_link_a_line_and_then_in_eureka_notation() {
    let kite = [
        "remove 5 from r7c7 (X-chain, Two-String Kite):",
        "  if r7c1 is not 5, then r2c1 is: the only other 5 in column 1",
        "  if r2c1 is 5, then r1c2 is not: both are in box 1",
        "  if r1c2 is not 5, then r1c7 is: the only other 5 in row 1",
        "  so r7c1 or r1c7 is 5, and either way r7c7 is not 5",
        "  (5)r7c1=r2c1-r1c2=r1c7 => r7c7<>5",
    ];
    assert_eq!(found(Technique::XChain, "5r1=27 5c1=27").lines(), kite);
    let wing = found(Technique::ForcingChain, "11=12 55=12 1r9=15").lines();
    assert_eq!(wing[1], "  if r1c1 is not 2, then it is 1: its only other candidate");
    assert_eq!(wing[7], "  (2=1)r1c1-(1)r9c1=r9c5-(1=2)r5c5 => r1c5<>2");
}

#[test]
fn cases_are_told_in_turn_and_only_those_that_do_not_branch_have_a_notation() {
    let multiple = found(Technique::MultipleChains, "11=123 15=13 22=23").lines();
    let notation =
        ["  (1)r1c1-(1=3)r1c5-(3)r1c2", "  (2)r1c1-(2=3)r2c2-(3)r1c2", "  (3)r1c1-r1c2", "  => r1c2<>3"];
    assert_eq!(multiple[multiple.len() - 4..], notation);
    let dynamic = [
        "remove 2 from r2c1 (dynamic chains):",
        "  r1c1 is 1 or 2",
        "  suppose r1c1 is 1",
        "    if r1c1 is 1, then r1c2 is not: both are in row 1",
        "    if r1c2 is not 1, then it is 3: its only other candidate",
        "    if r1c1 is 1, then r1c3 is not: both are in row 1",
        "    if r1c2 is 3, then r1c3 is not: both are in row 1",
        "    if r1c3 is not 1 or 3, then it is 2: its only other candidate",
        "    if r1c3 is 2, then r2c1 is not: both are in box 1",
        "  suppose r1c1 is 2",
        "    if r1c1 is 2, then r2c1 is not: both are in column 1",
        "  so in each case, remove 2 from r2c1",
    ];
    assert_eq!(found(Technique::DynamicChains, "11=12 12=13 13=123").lines(), dynamic);
}

#[test]
fn an_x_wing_is_a_loop_round_its_corners() {
    let links = found(Technique::XWing, "5r1=14 5r5=14").links();
    let told = |link: &Link| {
        let sign = if link.is_strong() { '=' } else { '-' };
        format!("{}{sign}{}", link.from.cells().sole().unwrap(), link.to.cells().sole().unwrap())
    };
    assert_eq!(
        links.iter().map(told).collect::<Vec<_>>(),
        ["r1c1=r1c4", "r1c4-r5c4", "r5c4=r5c1", "r5c1-r1c1"]
    );
}

#[test]
fn a_nudge_names_the_unit_of_a_pattern_or_else_its_digit() {
    for (technique, limits, focus) in [
        (Technique::HiddenSingle, "5r4=2", Focus::Unit(Unit::Row(3))),
        (Technique::NakedSingle, "48=5", Focus::Unit(Unit::Box(5))),
        (Technique::NakedPair, "17=12 97=12", Focus::Unit(Unit::Column(6))),
        (Technique::XWing, "5r1=14 5r5=14", Focus::Digit(Digit::of(5))),
        (Technique::XChain, "7r1=14 7r5=15", Focus::Digit(Digit::of(7))),
        (Technique::XyWing, "55=12 44=13 59=23", Focus::Unit(Unit::Box(4))),
    ] {
        assert_eq!(found(technique, limits).focus(), focus, "{limits}");
    }
}

fn all_steps() -> impl Iterator<Item = Deduction> {
    solved_puzzles().flat_map(|(puzzle, solution)| explain(&puzzle, &solution).collect::<Vec<_>>())
}
