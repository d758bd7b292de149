//! Lists every cross, and tries every pair.

pub const MISTAKES: &[&str] = &[
    "only-maximal",
    "one-maximal",
    "first-maximal",
    "largest-first",
    "grows-in-turn",
    "maximises-the-sum",
    "no-single-cells",
    "squares-apart",
    "needs-a-gap",
    "tips-may-meet",
    "checks-only-the-centre",
    "overlap-in-a-column-missed",
    "different-rows",
    "second-to-the-right",
    "arms-end-at-five",
    "arms-end-at-six",
    "last-column-missed",
    "sides-swapped",
    "byte-product",
    "best-ten-crosses",
    "different-sizes",
    "arms-wrap-to-the-next-row",
    "last-row-has-no-centre",
    "prunes-by-the-first-area",
];

pub const KNOWN: &[(&str, &str)] = &[
    ("only-maximal", "only-largest-crosses"),
    ("largest-first", "largest-cross-first"),
    ("grows-in-turn", "crosses-grown-together"),
    ("squares-apart", "bounding-squares-overlap"),
    ("no-single-cells", "no-single-cells"),
];

/// Row, column, size, and the largest size at that centre.
type Cross = [i64; 4];

fn cells([row, col, size, _]: Cross) -> impl Iterator<Item = (i64, i64)> {
    (-size..=size).flat_map(move |far| [(row + far, col), (row, col + far)])
}

fn covers([row, col, size, _]: Cross, (r, c): (i64, i64)) -> bool {
    (r == row && (c - col).abs() <= size) || (c == col && (r - row).abs() <= size)
}

pub fn solve(mistake: &str, words: &[&str]) -> i64 {
    let rows = words.len() as i64 - 2;
    let mut cols = words[2].len() as i64;
    cols = match mistake {
        "last-column-missed" => cols - 1,
        "sides-swapped" => cols.min(rows),
        _ => cols,
    };
    let open = |(r, c): (i64, i64)| {
        let wraps = mistake == "arms-wrap-to-the-next-row";
        let (r, c) = if wraps { (r + c.div_euclid(cols), c.rem_euclid(cols)) } else { (r, c) };
        (0..rows).contains(&r)
            && (0..cols).contains(&c)
            && words[2 + r as usize].as_bytes()[c as usize] == b'#'
    };
    let longest = [("arms-end-at-five", 5), ("arms-end-at-six", 6)]
        .iter()
        .find(|m| m.0 == mistake)
        .map_or(7, |m| m.1);
    let mut all: Vec<Cross> = Vec::new();
    let centre_rows = rows - i64::from(mistake == "last-row-has-no-centre");
    for (row, col) in (0..centre_rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let sizes =
            (0..=longest).take_while(|&size| cells([row, col, size, 0]).all(open)).count() as i64;
        all.extend((0..sizes).map(|size| [row, col, size, sizes - 1]));
    }
    if mistake == "best-ten-crosses" {
        all.sort_by_key(|cross| -cross[2]);
        all.truncate(10);
    }
    let largest = all.iter().map(|cross| cross[2]).max().unwrap_or(0);

    let apart = |a: Cross, b: Cross| !cells(b).any(|cell| covers(a, cell));
    let resized = |[row, col, size, most]: Cross, by: i64| [row, col, size + by, most];
    let grown_in_turn = |a: Cross, b: Cross| {
        let grown = |own: Cross, other| {
            if own[2] < own[3] && apart(resized(own, 1), other) { resized(own, 1) } else { own }
        };
        (0..longest).fold((resized(a, -a[2]), resized(b, -b[2])), |(a, b), _| {
            (grown(a, b), grown(b, grown(a, b)))
        })
    };
    let allowed = |a: Cross, b: Cross| match mistake {
        "only-maximal" => a[2] == a[3] && b[2] == b[3] && apart(a, b),
        "one-maximal" => (a[2] == a[3] || b[2] == b[3]) && apart(a, b),
        "first-maximal" => a[2] == a[3] && apart(a, b),
        "largest-first" => a[2].max(b[2]) == largest && apart(a, b),
        "grows-in-turn" => grown_in_turn(a, b) == (a, b),
        "no-single-cells" => a[2] > 0 && b[2] > 0 && apart(a, b),
        "squares-apart" => (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) > a[2] + b[2],
        "needs-a-gap" => apart(resized(a, 1), b),
        "tips-may-meet" => apart(resized(a, -a[2].min(1)), b) && apart(a, resized(b, -b[2].min(1))),
        "checks-only-the-centre" => !covers(a, (b[0], b[1])) && !covers(b, (a[0], a[1])),
        "overlap-in-a-column-missed" => {
            apart(a, b) || (a[1] == b[1] && (a[0] - b[0]).abs() > a[2].max(b[2]))
        }
        "different-rows" => a[0] != b[0] && apart(a, b),
        "second-to-the-right" => b[1] >= a[1] && apart(a, b),
        "different-sizes" => (a[2] != b[2] || a[2] == 0) && apart(a, b),
        _ => apart(a, b),
    };
    let mut best = (0, 0);
    for (at, &a) in all.iter().enumerate() {
        if mistake == "prunes-by-the-first-area" && (4 * a[2] + 1).pow(2) <= best.1 {
            continue;
        }
        for &b in &all[at + 1..] {
            let product = (4 * a[2] + 1) * (4 * b[2] + 1);
            let rank = (if mistake == "maximises-the-sum" { a[2] + b[2] } else { 0 }, product);
            if rank > best && allowed(a, b) {
                best = rank;
            }
        }
    }
    if mistake == "byte-product" { best.1 % 256 } else { best.1 }
}
