//! A file past a limit is refused with the limit named. Most of these would otherwise never finish.

use wazir::Variant;

use crate::program::{folder_with, wazir_in};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn each_limit_is_named() {
    let letters = |index: usize| [index / 26, index % 26].map(|letter| char::from(b'A' + letter as u8));
    let moving = |condition: String| format!("change Rook {{ move R if {condition} }}");
    let cases = [
        (format!("board {{ {} }}", ". ".repeat(27)), "26 files"),
        (format!("board {{ {} }}", ".;".repeat(27)), "26 ranks"),
        (lines(250, |n| format!("piece P{n} {} {{ }}", String::from_iter(letters(n)))), "limit is 255"),
        ("#".repeat(1 << 20), "1 MB"),
        (moving("(".repeat(100_000)), "32 levels"),
        (moving("not ".repeat(1000) + "unmoved"), "32 levels"),
        (moving("row of ".repeat(20_000)), "32 levels"),
        ("rules { ".repeat(10_000), "32 levels"),
        (lines(40, |n| format!("zone z_{n} = z_{}", n + 1)) + "zone z_40 = a1", "32 levels"),
        (moving("unmoved or ".repeat(600) + "White"), "1024 parts"),
        (lines(30, |n| format!("zone z_{n} = z_{0} | z_{0}", n + 1)) + "zone z_30 = a1", "1024 parts"),
        (lines(30, |n| format!("pattern p_{n} = p_{0} p_{0}", n + 1)) + "pattern p_30 = W", "250000 parts"),
        (lines(30, |n| format!("piece M{n} {{ move as M{0}, M{0} }}", n + 1)) + "piece M30 { move W }", "limit is 256"),
        (lines(30, |n| format!("piece M{n} {{ move as M{0}, M{0} }}", n + 1)) + "piece M30 { }", "250000 parts"),
        (format!("change Rook {{ {} }}", "move W;".repeat(257)), "limit is 256"),
        (
            format!("rules {{ on move {{ {} destroy to {} }} }}", "for d in K {".repeat(20), "}".repeat(20)),
            "4096 effects",
        ),
        (lines(65, |n| format!("option o{n} {{ }}")), "limit is 64"),
        (lines(8, |n| format!("rules {{ counter c_{n} counts moves }}")), "limit is 8"),
        (lines(65, |n| format!("rules {{ draw if previous (count pieces = {n}) }}")), "limit is 64"),
        ("change Queen { move (a)K }; change Rook { move like friend { destroy path } }".to_owned(), "1000000 steps"),
        (
            format!("setup \"kq24/{}KQ24 w\"; change Queen {{ move aaQ {{ capture to + step }} }}", "26/".repeat(24)),
            "50 million steps",
        ),
        (lines(5000, |n| format!("nonsense{n}")), "limit for one run is 100"),
    ];
    for (statements, limit) in cases {
        let text = format!("variant \"Large\"\nextends chess\n{statements}");
        let message = Variant::from_text(&text, &[]).expect_err(limit).to_string();
        assert!(message.contains("error[limit]") && message.contains(limit), "{limit}: {message}");
    }
}

#[test]
fn a_file_can_lift_the_limit_on_work() {
    let text = include_str!("../samples/slow-start.txt");
    let refusal = Variant::from_text(text, &[]).expect_err("it is too slow").to_string();
    assert!(refusal.contains("add `allow limit`"), "{refusal}");
    let variant = Variant::from_text(&format!("{text}allow limit"), &[]).expect("it is allowed");
    // The first release's count.
    assert_eq!(variant.start().legal_moves().len(), 24);
}

#[test]
fn extends_goes_sixteen_deep() {
    let file = |n: usize| (format!("{n}.variant"), format!("variant \"V\"\nextends \"{}.variant\"", n + 1));
    let mut files: Vec<_> = (0..16).map(file).collect();
    files.push(("16.variant".to_owned(), "variant \"V\"\nextends chess".to_owned()));
    let folder = folder_with(&files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>());
    wazir_in(folder.path(), &["check", "1.variant"], "").ok();
    assert!(wazir_in(folder.path(), &["check", "0.variant"], "").refused().contains("16 deep"));
}
