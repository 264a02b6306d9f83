use std::collections::VecDeque;

fn next(seed: &mut u64) -> u64 {
    *seed = *seed * 48271 % 2147483647;
    *seed
}

fn search(maze: &[Vec<u8>], start: (usize, usize)) -> i64 {
    let (width, height) = (maze[0].len(), maze.len());
    let mut distance = vec![-1; width * height];
    distance[start.1 * width + start.0] = 0;
    let mut queue = VecDeque::from([start]);
    let mut total = 0;
    while let Some((x, y)) = queue.pop_front() {
        let here = distance[y * width + x];
        total += here;
        for (nx, ny) in [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))] {
            if nx < width && ny < height && maze[ny][nx] != b'#' && distance[ny * width + nx] < 0 {
                distance[ny * width + nx] = here + 1;
                queue.push_back((nx, ny));
            }
        }
    }
    total
}

fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut seed = 1;
    let maze: Vec<Vec<u8>> = (0..200)
        .map(|_| (0..200).map(|_| if next(&mut seed) % 5 == 0 { b'#' } else { b'.' }).collect())
        .collect();
    println!("{}", (0..n).map(|r| search(&maze, (r % 200, r * 7 % 200))).sum::<i64>());
}
