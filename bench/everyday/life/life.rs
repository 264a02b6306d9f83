fn next(seed: &mut u64) -> u64 {
    *seed = *seed * 48271 % 2147483647;
    *seed
}

fn advance(board: &[Vec<u64>]) -> Vec<Vec<u64>> {
    let size = board.len();
    let mut result = vec![vec![0; size]; size];
    for (rows, row) in board.windows(3).zip(&mut result[1..]) {
        for x in 1..size - 1 {
            let around: u64 = rows.iter().map(|r| r[x - 1] + r[x] + r[x + 1]).sum();
            row[x] = if around == 4 { rows[1][x] } else { (around == 3) as u64 };
        }
    }
    result
}

fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let (mut seed, mut total) = (1, 0);
    let mut board = vec![vec![0; 130]; 130];
    for row in &mut board[1..129] {
        row[1..129].fill_with(|| next(&mut seed) % 2);
    }
    for _ in 0..n {
        board = advance(&board);
        total += board.iter().flatten().sum::<u64>();
    }
    println!("{total}");
}
