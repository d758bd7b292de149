//! Tries every first row, and chases the lights down.

pub const MISTAKES: &[&str] = &[
    "first-solution",
    "last-mask-missed",
    "empty-mask-missed",
    "sixteen-bit-masks",
    "seventeen-rows",
    "zero-when-unsolvable",
    "dark-is-unsolvable",
    "first-row-not-counted",
    "last-cell-not-checked",
    "presses-wrap-sideways",
    "turns-lights-on",
    "infinity-is-300",
    "infinity-is-the-cell-count",
    "byte-count",
    "lightest-first-row",
    "assumes-symmetry",
    "stops-at-a-dark-row",
    "content-with-3n-presses",
    "odd-counts-are-unsolvable",
    "sixteen-solutions-kept",
    "first-row-never-pressed",
];

pub const KNOWN: &[(&str, &str)] = &[
    ("first-solution", "first-solution"),
    ("first-row-not-counted", "first-row-not-counted"),
    ("first-row-never-pressed", "first-row-never-pressed"),
];

pub fn solve(mistake: &str, words: &[&str]) -> i64 {
    let is = |name: &str| name == mistake;
    let side: usize = words[0].parse().unwrap();
    let lit = if is("turns-lights-on") { "0" } else { "1" };
    let row_of = |cells: &[&str]| {
        cells.iter().rev().fold(0u32, |row, &cell| row << 1 | u32::from(cell == lit))
    };
    let rows: Vec<u32> = words[1..]
        .chunks(side)
        .take(if is("seventeen-rows") { 17 } else { 18 })
        .map(row_of)
        .collect();
    let all = (1u32 << side) - 1;
    let checked = if is("last-cell-not-checked") { all >> 1 } else { all };
    let masks = match mistake {
        "first-row-never-pressed" => 0..=0,
        "last-mask-missed" => 0..=all - 1,
        "empty-mask-missed" => 1..=all,
        "sixteen-bit-masks" => 0..=all.min(0xffff),
        "assumes-symmetry" => 0..=all >> 1,
        _ => 0..=all,
    };
    let wraps = if is("presses-wrap-sideways") { all } else { 0 };

    let stops = is("stops-at-a-dark-row");
    let mut solutions = Vec::new();
    for mask in masks {
        let mut above = 0;
        let mut row = mask;
        let mut presses = 0;
        for (at, lit) in rows.iter().enumerate() {
            if row == 0 && above == 0 && at > 0 && *lit == 0 && stops {
                break;
            }
            presses += i64::from(row.count_ones());
            let around = (row >> (side - 1) ^ row << (side - 1)) & wraps;
            (above, row) = (row, (lit ^ above ^ row ^ row << 1 ^ row >> 1 ^ around) & all);
        }
        if row & checked == 0 {
            solutions.push((i64::from(mask.count_ones()), presses));
        }
    }
    let counted = |&(first_row, presses): &(i64, i64)| match mistake {
        "first-row-not-counted" => presses - first_row,
        "byte-count" => presses % 256,
        _ => presses,
    };
    let best = match mistake {
        "first-solution" => solutions.first().map(counted),
        "lightest-first-row" => solutions.iter().min().map(counted),
        "sixteen-solutions-kept" => solutions.iter().take(16).map(counted).min(),
        "content-with-3n-presses" => {
            let all = || solutions.iter().map(counted);
            all().find(|&presses| presses <= 3 * side as i64).or(all().min())
        }
        _ => solutions.iter().map(counted).min(),
    };
    let found = best.filter(|&best| match mistake {
        "dark-is-unsolvable" => best > 0,
        "infinity-is-300" => best < 300,
        "infinity-is-the-cell-count" => best < (side * side) as i64,
        "odd-counts-are-unsolvable" => {
            !side.is_multiple_of(4) || rows.iter().map(|row| row.count_ones()).sum::<u32>() % 2 == 0
        }
        _ => true,
    });
    found.unwrap_or(if is("zero-when-unsolvable") { 0 } else { -1 })
}
