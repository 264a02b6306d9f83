#[allow(dead_code)]
enum Token {
    Keyword(String),
    Name(String),
    Number(usize),
    Symbol(char),
}

fn classify(word: String) -> Token {
    match word.as_str() {
        "let" | "if" | "else" | "return" => Token::Keyword(word),
        _ => word.parse().map_or(Token::Name(word), Token::Number),
    }
}

fn tokenize(source: &str) -> Vec<Token> {
    let (mut tokens, mut word) = (Vec::new(), String::new());
    for c in source.chars() {
        if c.is_ascii_alphanumeric() || c == '_' {
            word.push(c);
            continue;
        }
        if !word.is_empty() {
            tokens.push(classify(std::mem::take(&mut word)));
        }
        if !c.is_ascii_whitespace() {
            tokens.push(Token::Symbol(c));
        }
    }
    tokens
}

fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let source: String = (0..1000)
        .map(|i| {
            format!(
                "let total_{i} = if count > {} {{ return width * {} }} else {{ previous_value }};\n",
                i * 37,
                i % 10
            )
        })
        .collect();
    let mut total = 0;
    for _ in 0..n {
        for token in tokenize(&source) {
            total += match token {
                Token::Keyword(_) => 1,
                Token::Name(name) => name.len(),
                Token::Number(value) => value,
                Token::Symbol(c) => c as usize,
            };
        }
    }
    println!("{total}");
}
