//! Lays reference pages out in Markdown.

use super::facts::{Dialect, Heading, Member, Pass};

/// The paragraphs of a page.
#[derive(Default)]
struct Page(Vec<String>);

/// Makes text safe for a cell of a table. Code spans stay code, and all else stays text.
fn cell(text: &str) -> String {
    let has_spans = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    let mut escaped = String::new();
    let mut is_code = false;
    for c in text.chars() {
        match c {
            '`' if has_spans => is_code = !is_code,
            '|' => escaped.push('\\'),
            '`' | '\\' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '~' if !is_code => escaped.push('\\'),
            _ => {}
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

fn code_list<T: AsRef<str>>(items: &[T]) -> String {
    items.iter().map(|item| format!("`{}`", item.as_ref())).collect::<Vec<_>>().join(", ")
}

impl Page {
    fn add(&mut self, paragraph: impl Into<String>) {
        self.0.extend(Some(paragraph.into()).filter(|paragraph| !paragraph.is_empty()));
    }

    /// Adds a heading and its docs, whose own headings go below it.
    fn heading(&mut self, level: usize, prefix: &str, heading: &Heading) {
        let marks = "#".repeat(level);
        self.add(format!("{marks} `{prefix}{}`", heading.name));
        self.add(&heading.summary);
        let mut is_code = false;
        let lines = heading.description.lines().map(|line| {
            is_code ^= line.starts_with("```");
            if line.starts_with('#') && !is_code { format!("{marks}{line}") } else { line.to_owned() }
        });
        self.add(lines.collect::<Vec<_>>().join("\n"));
    }

    /// Adds a table, without the columns that are empty.
    fn table<const N: usize>(&mut self, titles: [&str; N], rows: impl Iterator<Item = [String; N]>) {
        let rows: Vec<_> = rows.map(|row| row.map(|text| cell(&text))).collect();
        let columns: Vec<usize> = (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
        let line =
            |row: [&str; N]| format!("| {} |", columns.iter().map(|&at| row[at]).collect::<Vec<_>>().join(" | "));
        if !rows.is_empty() {
            let lines =
                [titles, ["---"; N]].into_iter().chain(rows.iter().map(|row| row.each_ref().map(String::as_str)));
            self.add(lines.map(line).collect::<Vec<_>>().join("\n"));
        }
    }

    fn member(&mut self, member: &Member) {
        self.heading(3, "", &member.heading);
        if let Some(format) = &member.format {
            self.add(format!("Syntax:\n\n````text\n{format}\n````"));
        }
        let rows = member.fields.iter().map(|field| {
            let kind =
                if field.arity == "single" { field.kind.into() } else { format!("{} {}", field.arity, field.kind) };
            let default = field.default.as_ref().map(|value| format!("`{value}`")).unwrap_or_default();
            [format!("`{}`", field.name), kind, field.constraint.clone(), default, field.description.clone()]
        });
        self.table(["Field", "Kind", "Constraint", "Default", "Description"], rows);
        let mut facts = vec![("Interfaces", code_list(&member.interfaces))];
        if let Some(op) = &member.behaviour {
            facts.insert(0, ("Traits", code_list(&op.traits)));
            facts.insert(0, ("Syntax", if member.format.is_some() { "" } else { op.syntax }.into()));
            facts.extend([("Effects", op.effects.join(", ")), ("Speculatable", op.speculatability.into())]);
        }
        let facts = facts.iter().filter(|(_, text)| !text.is_empty()).map(|(title, text)| format!("- {title}: {text}"));
        self.add(facts.collect::<Vec<_>>().join("\n"));
    }

    fn finish(self) -> String {
        self.0.join("\n\n") + "\n"
    }
}

pub(super) fn dialect(dialect: &Dialect) -> String {
    let mut page = Page::default();
    page.heading(1, "", &dialect.heading);
    for (title, members) in [("Ops", &dialect.ops), ("Types", &dialect.types), ("Attributes", &dialect.attributes)] {
        if !members.is_empty() {
            page.add(format!("## {title}"));
            members.iter().for_each(|member| page.member(member));
        }
    }
    page.finish()
}

pub(super) fn passes(passes: &[Pass]) -> String {
    let mut page = Page(vec!["# Passes".into()]);
    for pass in passes {
        page.heading(2, "-", &pass.heading);
        page.add(pass.anchor.map(|anchor| format!("Runs on `{anchor}`.")).unwrap_or_default());
        let rows = pass.options.iter().map(|option| {
            let default = if option.default.is_empty() { String::new() } else { format!("`{}`", option.default) };
            [format!("`{}`", option.name), default, option.description.clone()]
        });
        page.table(["Option", "Default", "Description"], rows);
    }
    page.finish()
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn cells_stay_text() {
        assert_eq!(cell("a | <b> *c* `d|<e>`"), r"a \| \<b\> \*c\* `d\|<e>`");
        assert_eq!(cell("one ` tick\n"), r"one \` tick ");
    }
}
