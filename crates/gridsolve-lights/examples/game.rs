//! A small game: make a level, play a wrong press, then follow the hints.
//!
//! `cargo run -p gridsolve-lights --example game`

#![expect(clippy::print_stdout, reason = "an example prints")]

use gridsolve_lights::{BitGrid, Board, Pos, Rules, Size, generate_with_presses, hint, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let torus =
        Board::new(BitGrid::new(Size::new(5, 5)?)).with_rules(Rules::default().with_wrap(true))?;
    let difficulty = 4;
    let seed = 7;
    let mut board = generate_with_presses(&torus, difficulty, seed)?;
    println!("A level that needs {difficulty} presses:\n{}", board.lit());

    let guess = Pos::new(2, 2);
    board.press(guess)?;
    let left = solve(&board).answer().ok_or("a press cannot make a level unsolvable")?;
    println!("You press {guess}, which leaves {left} to go:\n{}", board.lit());

    while let Some(press) = hint(&board) {
        println!("Hint: press {press}");
        board.press(press)?;
    }
    println!("Solved: {}", board.is_solved());
    Ok(())
}
