#[derive(Clone, Copy)]
enum Op {
    Push(i64),
    Load(usize),
    Store(usize),
    Add,
    Mul,
    And,
    Less,
    Jump(usize),
    JumpIfZero(usize),
    Halt,
}
use Op::*;

fn binary(stack: &mut Vec<i64>, combine: impl Fn(i64, i64) -> i64) {
    let right = stack.pop().unwrap();
    let left = stack.last_mut().unwrap();
    *left = combine(*left, right);
}

fn run(code: &[Op]) -> i64 {
    let (mut stack, mut slots, mut pc) = (Vec::new(), [0; 8], 0);
    loop {
        let op = code[pc];
        pc += 1;
        match op {
            Push(n) => stack.push(n),
            Load(slot) => stack.push(slots[slot]),
            Store(slot) => slots[slot] = stack.pop().unwrap(),
            Add => binary(&mut stack, |a, b| a + b),
            Mul => binary(&mut stack, |a, b| a * b),
            And => binary(&mut stack, |a, b| a & b),
            Less => binary(&mut stack, |a, b| (a < b) as i64),
            Jump(target) => pc = target,
            JumpIfZero(target) => {
                if stack.pop().unwrap() == 0 {
                    pc = target
                }
            }
            Halt => return stack.pop().unwrap(),
        }
    }
}

fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let check = [Load(0), Push(n as i64), Less, JumpIfZero(17)];
    let hash = [Load(1), Push(31), Mul, Load(0), Add, Push(0xffffff), And, Store(1)];
    let advance = [Load(0), Push(1), Add, Store(0), Jump(0), Load(1), Halt];
    println!("{}", run(&[&check[..], &hash, &advance].concat()));
}
