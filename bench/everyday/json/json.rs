use std::fmt::Write;

enum Json {
    Null,
    Flag(bool),
    Number(i64),
    Text(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

struct Parser<'a> {
    source: &'a str,
    at: usize,
}

impl Parser<'_> {
    fn byte(&self) -> u8 {
        self.source.as_bytes()[self.at]
    }

    fn peek(&mut self) -> u8 {
        while self.byte() <= b' ' {
            self.at += 1;
        }
        self.byte()
    }

    fn skip(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.at += found as usize;
        found
    }

    fn word(&mut self, length: usize, json: Json) -> Json {
        self.at += length;
        json
    }

    fn text(&mut self) -> String {
        self.skip(b'"');
        let start = self.at;
        while self.byte() != b'"' {
            self.at += 1;
        }
        self.at += 1;
        self.source[start..self.at - 1].to_owned()
    }

    fn value(&mut self) -> Json {
        match self.peek() {
            b'n' => self.word(4, Json::Null),
            b't' => self.word(4, Json::Flag(true)),
            b'f' => self.word(5, Json::Flag(false)),
            b'"' => Json::Text(self.text()),
            b'[' => {
                self.at += 1;
                let mut items = Vec::new();
                while !self.skip(b']') {
                    items.push(self.value());
                    self.skip(b',');
                }
                Json::Array(items)
            }
            b'{' => {
                self.at += 1;
                let mut members = Vec::new();
                while !self.skip(b'}') {
                    let key = self.text();
                    self.skip(b':');
                    members.push((key, self.value()));
                    self.skip(b',');
                }
                Json::Object(members)
            }
            _ => {
                let mut n = 0;
                while self.byte().is_ascii_digit() {
                    n = n * 10 + (self.byte() - b'0') as i64;
                    self.at += 1;
                }
                Json::Number(n)
            }
        }
    }
}

fn quote(out: &mut String, text: &str) {
    out.push('"');
    out.push_str(text);
    out.push('"');
}

fn render(out: &mut String, json: &Json) {
    match json {
        Json::Null => out.push_str("null"),
        Json::Flag(b) => out.push_str(if *b { "true" } else { "false" }),
        Json::Number(n) => write!(out, "{n}").unwrap(),
        Json::Text(text) => quote(out, text),
        Json::Array(items) => {
            out.push('[');
            for (i, item) in items.iter().enumerate() {
                if i > 0 {
                    out.push(',');
                }
                render(out, item);
            }
            out.push(']');
        }
        Json::Object(members) => {
            out.push('{');
            for (i, (key, value)) in members.iter().enumerate() {
                if i > 0 {
                    out.push(',');
                }
                quote(out, key);
                out.push(':');
                render(out, value);
            }
            out.push('}');
        }
    }
}

fn main() {
    let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let records: Vec<String> = (0..300)
        .map(|i| {
            format!(
                concat!(
                    r#"{{"id": {}, "name": "customer number {}", "active": {}, "#,
                    r#""scores": [{}, {}, 7], "address": {{"city": "Lisbon", "floor": null}}}}"#
                ),
                i * 7919,
                i,
                i % 3 == 0,
                i,
                i * i
            )
        })
        .collect();
    let document = format!("[{}]", records.join(",\n "));
    let mut total = 0;
    for r in 0..n {
        let mut out = String::new();
        render(&mut out, &Parser { source: &document, at: 0 }.value());
        total += out.len() + out.as_bytes()[r % out.len()] as usize;
    }
    println!("{total}");
}
