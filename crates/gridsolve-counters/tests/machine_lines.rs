//! The fast paths of a machine's line against the plain ones, on lines with a few wrong bytes.

use grid_core::Rng;
use grid_core::text::Lines;
use gridsolve_counters::MachineLine;

#[test]
fn a_tidy_line_reads_the_same_the_long_way() {
    let rng = &mut Rng::new(1);
    let mut tidy = 0;
    for _ in 0..5000 {
        let mut text = b"[.##.] (3) (1,3) (0,2,9) (4,5) {3,51,4,7}".to_vec();
        for _ in 0..rng.below(3) {
            let at = rng.range(6..=text.len() - 1);
            text[at] = rng.pick(b"0123456789,() {}");
        }
        let mut lines = Lines::new(&text[..]).unwrap();
        let line = lines.expect_line("a machine").unwrap();
        let machine = MachineLine::new(&line).unwrap();
        if text.contains(&b'{') {
            assert_eq!(machine.skip_targets().is_ok(), machine.targets(|_| Ok(())).is_ok());
        }
        let Some(fast) = machine.button_masks() else { continue };
        let mut plain = Vec::new();
        let add = |numbers: &[u64]| {
            plain.push(numbers.iter().map(|number| 1 << number).sum::<u64>());
            Ok(())
        };
        machine.buttons(add).unwrap();
        assert_eq!(fast, plain);
        tidy += 1;
    }
    assert!((2000..4000).contains(&tidy));
}
