// One table; each binder inserts its name and restores what was there.
use std::{collections::HashMap, rc::Rc};
fn next(s: u32) -> u32 {
    s.wrapping_mul(1103515245).wrapping_add(12345) & 0x7fffffff
}
include!("../fx.rs");
#[derive(Clone)]
enum Type {
    Num,
    Prod(Rc<(Type, Type)>),
}
enum Term {
    Lit,
    Var(String),
    Let(String, Box<Term>, Box<Term>),
    Both(Box<Term>, Box<Term>),
    First(Box<Term>),
}
fn make(seed: u32, depth: u32, locals: u32) -> Box<Term> {
    let s = next(seed);
    let r = s >> 16;
    Box::new(if depth == 0 {
        if r % 4 == 0 {
            Term::Lit
        } else if locals > 0 && r % 4 > 1 {
            Term::Var(format!("local{}", (r >> 2) % locals))
        } else {
            Term::Var(format!("global{}", (r >> 2) % 200))
        }
    } else if r % 4 == 0 {
        Term::Let(format!("local{locals}"), make(s, depth - 1, locals), make(s + 1, depth - 1, locals + 1))
    } else {
        let both = Term::Both(make(s, depth - 1, locals), make(s + 1, depth - 1, locals));
        if r % 4 == 1 {
            Term::First(Box::new(both))
        } else {
            both
        }
    })
}
fn infer<'a>(env: &mut HashMap<&'a str, Type, Fast>, t: &'a Term) -> Result<Type, String> {
    match t {
        Term::Lit => Ok(Type::Num),
        Term::Var(x) => env.get(x.as_str()).cloned().ok_or_else(|| format!("unbound {x}")),
        Term::Let(x, e, body) => {
            let t = infer(env, e)?;
            let old = env.insert(x, t);
            let r = infer(env, body);
            match old {
                Some(t) => env.insert(x, t),
                None => env.remove(x.as_str()),
            };
            r
        }
        Term::Both(a, b) => Ok(Type::Prod(Rc::new((infer(env, a)?, infer(env, b)?)))),
        Term::First(e) => match infer(env, e)? {
            Type::Prod(p) => Ok(p.0.clone()),
            _ => Err("not a pair".into()),
        },
    }
}
fn spine(t: &Type) -> u64 {
    match t {
        Type::Num => 1,
        Type::Prod(p) => 1 + spine(&p.1),
    }
}
fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let names: Vec<String> = (0..200).map(|i| format!("global{i}")).collect();
    let terms: Vec<_> = (0..16).map(|i| make(i, 9, 0)).collect();
    let mut env = names
        .iter()
        .enumerate()
        .map(|(i, s)| {
            (s.as_str(), if i % 2 == 0 { Type::Num } else { Type::Prod(Rc::new((Type::Num, Type::Num))) })
        })
        .collect();
    println!("{}", (0..n).map(|r| spine(&infer(&mut env, &terms[r % 16]).unwrap())).sum::<u64>());
}
