//! Directives that are written as formats.
//!
//! Such a format is checked once on its own, against the directive's fields. Each use passes one argument for each
//! field. Inlining renames the fields to those arguments, and the op's parser and printer then treat the elements as if
//! they stood in the op's own format.

use super::bind::Scope;
use super::{Custom, Element, Field, OpFormat, Subject, Target};
use crate::argument::Argument;
use crate::error::{Result, bail};
use crate::hazard::Start;

/// The checked format of a directive.
#[derive(Clone, Debug)]
pub struct DirectiveFormat(OpFormat);

impl DirectiveFormat {
    /// Parses and checks the format of a directive. A field of the kind `Result` stands for types.
    pub fn parse(text: &str, fields: &[Field<'_>]) -> Result<Self> {
        let format = OpFormat::parse_in(Scope::Directive, text, fields)?;
        if format.elements.iter().all(|element| matches!(element, Element::Whitespace(_))) {
            bail!("the format of a directive cannot be empty; spell something, or remove the directive");
        }
        Ok(Self(format))
    }

    /// The elements, and the uses of other directives among them.
    pub fn format(&self) -> &OpFormat {
        &self.0
    }

    /// How the text can begin.
    pub fn starts(&self) -> &[Start] {
        &self.0.findings.starts
    }

    /// What the parser would take for more of the directive, if that came after it.
    pub fn open_ends(&self) -> &[Start] {
        &self.0.findings.open_ends
    }
}

impl OpFormat {
    /// Gives each use of a directive that is written as a format its [`body`](Custom::body).
    ///
    /// `format_of` gets each use in the order of [`directives`](Self::directives), those in the new bodies too. It
    /// returns the format of the directive, if that has one. The use must have one argument for each of its fields.
    pub fn inline(&mut self, format_of: &mut dyn FnMut(&Custom) -> Option<DirectiveFormat>) {
        for_each_element(&mut self.elements, &mut |element| {
            if let Element::Custom(custom) = element
                && let Some(DirectiveFormat(format)) = format_of(custom)
            {
                let fields: Vec<usize> = custom.own_targets().filter_map(Target::field).collect();
                let mut body = format.elements;
                for_each_element(&mut body, &mut |element| rename(element, &fields));
                custom.body = Some(body);
            }
        });
    }
}

/// Visits each element before those nested in it.
fn for_each_element(elements: &mut [Element], visit: &mut dyn FnMut(&mut Element)) {
    for element in elements {
        visit(element);
        match element {
            Element::Group(group) => {
                for_each_element(&mut group.then, visit);
                for_each_element(&mut group.otherwise, visit);
            }
            Element::Oilist(clauses) => clauses.iter_mut().for_each(|clause| for_each_element(clause, visit)),
            Element::Custom(Custom { body: Some(body), .. }) => for_each_element(body, visit),
            _ => {}
        }
    }
}

/// Replaces the index of each of the directive's fields with that of the op's field in `fields`.
fn rename(element: &mut Element, fields: &[usize]) {
    let rename_subject = |subject: &mut Subject| {
        if let Subject::Field(field) = subject {
            *field = fields[*field];
        }
    };
    match element {
        Element::Items { of, .. } | Element::Types { of, .. } => rename_subject(of),
        Element::FunctionalType(inputs, outputs) => [inputs, outputs].into_iter().for_each(rename_subject),
        Element::Custom(custom) => {
            for argument in &mut custom.arguments {
                if let Argument::Own(target) | Argument::Ref(target) = argument
                    && let Target::Field(field) | Target::Types(field) = target
                {
                    *field = fields[*field];
                }
            }
        }
        _ => {}
    }
}
