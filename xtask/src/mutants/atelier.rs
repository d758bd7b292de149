//! Tries every plan.

pub const MISTAKES: &[&str] = &[
    "clamps-at-the-end",
    "no-upper-clamp",
    "white-paints",
    "mirrors",
    "two-turns",
    "colours-not-turned",
    "reuses",
    "ignores-order",
    "top-corners-only",
    "weights-swapped",
    "best-first-pick",
    "prunes-a-fall",
    "zero-does-not-paint",
    "nine-ingredients",
    "best-starts-at-one",
    "ten-bit-score",
    "skips-equal-ingredients",
    "last-two-cells-not-scored",
    "white-adds-nothing",
    "third-may-be-the-first",
    "no-turns",
];

pub const KNOWN: &[(&str, &str)] = &[
    ("clamps-at-the-end", "clamps-at-the-end"),
    ("white-paints", "white-paints"),
    ("mirrors", "mirrors-for-turns"),
    ("ignores-order", "input-order-only"),
    ("no-turns", "no-turns"),
];

type Cells<const N: usize> = [[(i64, u8); N]; N];

struct Search<'a> {
    is: &'a dyn Fn(&str) -> bool,
    /// Each ingredient's turns.
    shapes: Vec<Vec<Cells<4>>>,
    /// The mistakes of the inner loops, looked up once.
    late_clamp: bool,
    top: i64,
    white_paints: bool,
    zero_paints: bool,
    white_adds: bool,
    scored: usize,
    worth: [i64; 128],
}

pub fn solve(mistake: &str, words: &[&str]) -> i64 {
    let is = |name: &str| name == mistake;
    let turn = |old: &Cells<4>| {
        let source = |r: usize, c: usize| if is("mirrors") { old[c][r] } else { old[3 - c][r] };
        let colour = |r: usize, c: usize| {
            if is("colours-not-turned") { old[r][c].1 } else { source(r, c).1 }
        };
        Some(std::array::from_fn(|r| std::array::from_fn(|c| (source(r, c).0, colour(r, c)))))
    };
    let turns = match mistake {
        "no-turns" => 1,
        "two-turns" => 2,
        _ => 4,
    };
    let turns_of = |words: &[&str]| {
        let cell = |at: usize| (words[at].parse().unwrap(), words[16 + at].as_bytes()[0]);
        let cells = std::array::from_fn(|r| std::array::from_fn(|c| cell(4 * r + c)));
        std::iter::successors(Some(cells), turn).take(turns).collect()
    };
    let count = if is("nine-ingredients") { 9 } else { 10 };
    let mut shapes: Vec<Vec<_>> = words[1..].chunks(32).take(count).map(turns_of).collect();
    if is("skips-equal-ingredients") {
        shapes.dedup();
    }
    let mut worth = [0; 128];
    let letters = if is("weights-swapped") { b"RBYG" } else { b"RBGY" };
    letters
        .iter()
        .zip([7, 5, 3, 2])
        .for_each(|(&letter, weight)| worth[usize::from(letter)] = weight);
    let search = Search {
        is: &is,
        shapes,
        late_clamp: is("clamps-at-the-end"),
        top: if is("no-upper-clamp") { 99 } else { 9 },
        white_paints: is("white-paints"),
        zero_paints: !is("zero-does-not-paint"),
        white_adds: !is("white-adds-nothing"),
        scored: if is("last-two-cells-not-scored") { 23 } else { 25 },
        worth,
    };
    let best =
        search.best(&[[(0, b'W'); 5]; 5], &mut Vec::new()).max(is("best-starts-at-one").into());
    if is("ten-bit-score") { best % 1024 } else { best }
}

impl Search<'_> {
    fn score(&self, kiln: &Cells<5>) -> i64 {
        let cells = kiln.as_flattened()[..self.scored].iter();
        cells
            .map(|&(quality, colour)| {
                quality.max(0).min(self.top) * self.worth[usize::from(colour)]
            })
            .sum()
    }

    fn best(&self, kiln: &Cells<5>, used: &mut Vec<usize>) -> i64 {
        if used.len() == 3 {
            return self.score(kiln);
        }
        let mut best = (0, 0);
        let greedy = used.is_empty() && (self.is)("best-first-pick");
        let first = used.last().filter(|_| (self.is)("ignores-order")).map_or(0, |last| last + 1);
        let corners = if (self.is)("top-corners-only") { 2 } else { 4 };
        let prunes = (self.is)("prunes-a-fall");
        for next in first..self.shapes.len() {
            let recent = usize::from(used.len() == 2 && (self.is)("third-may-be-the-first"));
            if used[recent..].contains(&next) && !(self.is)("reuses") {
                continue;
            }
            used.push(next);
            for shape in &self.shapes[next] {
                for corner in 0..corners {
                    let after = self.put(*kiln, shape, corner);
                    if !prunes || self.score(&after) >= self.score(kiln) {
                        let rank = if greedy { self.score(&after) } else { 0 };
                        best = best.max((rank, self.best(&after, used)));
                    }
                }
            }
            used.pop();
        }
        best.1
    }

    fn put(&self, mut kiln: Cells<5>, shape: &Cells<4>, corner: usize) -> Cells<5> {
        for (at, &(effect, colour)) in shape.as_flattened().iter().enumerate() {
            let cell = &mut kiln[corner / 2 + at / 4][corner % 2 + at % 4];
            let effect = if colour == b'W' && !self.white_adds { 0 } else { effect };
            cell.0 = if self.late_clamp {
                cell.0 + effect
            } else {
                (cell.0 + effect).max(0).min(self.top)
            };
            if (colour != b'W' || self.white_paints) && (effect != 0 || self.zero_paints) {
                cell.1 = colour;
            }
        }
        kiln
    }
}
