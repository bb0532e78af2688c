//! Reading a program, and building its IR on the way.

use std::collections::HashMap;

use opdef::SourceText;
use opdef::builtin::ModuleOp;
use opdef::prelude::*;
use opdef::types::RankedTensorType;
use opdef_arith::ConstantOp;
use opdef_func::{CallOp, FuncOp, ReturnOp};

use crate::dialect::{AddOp, LiteralOp, ProductOp, RepeatOp, RowOp, ShowOp, TransposeOp, UnsizedType, YieldOp};
use crate::lexer::{Lexer, Token};

/// How deep expressions may nest, so that the parser stays within its stack.
const MAX_DEPTH: usize = 64;

/// Builds a module with a function for each `fn`, and `main` for the other statements.
pub(crate) fn parse(ir: &mut Ir, source: SourceText<'_>) -> Result<Op> {
    let start = source.location(0);
    let module = ModuleOp::create(ir, start);
    let mut b = Builder::new(ir, InsertPoint::End(module.body_block(ir)), start);
    let main = b.create(FuncOp::build("main", FunctionType::new(&[], &[])));
    let (_, mut b) = b.fill(main.body(&b), []);

    let mut parser =
        Parser { lexer: Lexer::new(source), main, values: HashMap::new(), arities: HashMap::new(), depth: 0 };
    while !parser.lexer.peek().text.is_empty() {
        parser.statement(&mut b)?;
    }
    b.create(ReturnOp::build([]));
    Ok(*module)
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    main: FuncOp,
    /// The matrices and counters in scope.
    values: HashMap<&'a str, Value>,
    /// How many parameters each function so far has.
    arities: HashMap<&'a str, usize>,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// `let NAME = SUM`, `show SUM` or a function.
    fn statement(&mut self, b: &mut Builder<'_>) -> Result<()> {
        let keyword = self.lexer.take();
        match keyword.text {
            "let" => {
                let (name, value) = self.binding(b)?;
                self.values.insert(name.text, value);
            }
            "show" => {
                let value = self.sum(b)?;
                b.locate(keyword.location).create(ShowOp::build(value));
            }
            "fn" => self.function(&mut b.at(InsertPoint::Before(*self.main)))?,
            _ => return Err(keyword.is_not("`let`, `show` or `fn`")),
        }
        Ok(())
    }

    /// `NAME = SUM`
    fn binding(&mut self, b: &mut Builder<'_>) -> Result<(Token<'a>, Value)> {
        let name = self.lexer.name()?;
        self.lexer.expect("=")?;
        Ok((name, self.sum(b)?))
    }

    /// `NAME(NAME, ..) = SUM`. The body sees only the parameters and earlier functions.
    fn function(&mut self, b: &mut Builder<'_>) -> Result<()> {
        let name = self.lexer.name()?;
        if name.text == "main" || self.arities.contains_key(name.text) {
            return Err(name.error(format_args!("there is already a function `{}`", name.text)));
        }
        self.lexer.expect("(")?;
        let parameters = self.list(|parser| parser.lexer.name())?;
        self.lexer.expect(")")?;
        self.lexer.expect("=")?;

        let signature = FunctionType::new(&vec![UnsizedType.into(); parameters.len()], &[UnsizedType.into()]);
        let function = b.locate(name.location).create(FuncOp::build(name.text, signature).sym_visibility("private"));
        let (entry, mut b) = b.fill(function.body(b), signature.inputs().iter().copied());
        let outer = std::mem::take(&mut self.values);
        for (parameter, &value) in parameters.iter().zip(entry.arguments(&b)) {
            if self.values.insert(parameter.text, value).is_some() {
                return Err(parameter.error(format_args!("there is already a parameter `{}`", parameter.text)));
            }
        }
        let result = self.sum(&mut b)?;
        b.create(ReturnOp::build([result]));
        self.values = outer;
        self.arities.insert(name.text, parameters.len());
        Ok(())
    }

    /// `PRODUCT + PRODUCT + ..`
    fn sum(&mut self, b: &mut Builder<'_>) -> Result<Value> {
        let mut lhs = self.product(b)?;
        while let Some(location) = self.lexer.eat("+") {
            let rhs = self.product(b)?;
            lhs = b.locate(location).create_value(AddOp::build(lhs, rhs).returning(UnsizedType));
        }
        Ok(lhs)
    }

    /// `FACTOR * FACTOR * ..`
    fn product(&mut self, b: &mut Builder<'_>) -> Result<Value> {
        let mut lhs = self.factor(b)?;
        while let Some(location) = self.lexer.eat("*") {
            let rhs = self.factor(b)?;
            lhs = b.locate(location).create_value(ProductOp::build(lhs, rhs).returning(UnsizedType));
        }
        Ok(lhs)
    }

    /// An atom, and any number of `'` and `[INDEX]`.
    fn factor(&mut self, b: &mut Builder<'_>) -> Result<Value> {
        if self.depth == MAX_DEPTH {
            return Err(self.lexer.peek().error(format_args!("expressions nest more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let mut value = self.atom(b)?;
        self.depth -= 1;
        loop {
            value = if let Some(location) = self.lexer.eat("'") {
                b.locate(location).create_value(TransposeOp::build(value).returning(UnsizedType))
            } else if let Some(location) = self.lexer.eat("[") {
                let index = self.index(b.locate(location))?;
                self.lexer.expect("]")?;
                b.create_value(RowOp::build(value, index).returning(UnsizedType))
            } else {
                return Ok(value);
            };
        }
    }

    /// A loop's counter, or a whole number.
    fn index(&mut self, b: &mut Builder<'_>) -> Result<Value> {
        if let Some(&counter) = self.values.get(self.lexer.peek().text).filter(|value| value.ty(b) == Type::INDEX) {
            self.lexer.take();
            return Ok(counter);
        }
        Ok(b.create_value(ConstantOp::index(self.lexer.integer()?)))
    }

    fn atom(&mut self, b: &mut Builder<'_>) -> Result<Value> {
        let token = self.lexer.take();
        match token.text {
            "(" => self.sum(b).and_then(|value| self.lexer.expect(")").and(Ok(value))),
            "[" => self.literal(b, token),
            "repeat" => self.repeat(b, token),
            text if !text.starts_with(char::is_alphabetic) => Err(token.is_not("a matrix")),
            _ if self.lexer.eat("(").is_some() => self.call(b, token),
            name => {
                let value = self.values.get(name).copied().filter(|value| value.ty(b) != Type::INDEX);
                value.ok_or_else(|| token.error(format_args!("there is no matrix `{name}`")))
            }
        }
    }

    /// `[1, 2; 3, 4]`
    fn literal(&mut self, b: &mut Builder<'_>, bracket: Token<'_>) -> Result<Value> {
        let element = |parser: &mut Self| parser.lexer.number();
        let mut rows = vec![self.list(element)?];
        while self.lexer.eat(";").is_some() {
            rows.push(self.list(element)?);
        }
        self.lexer.expect("]")?;
        let ty = RankedTensorType::new(&[rows.len() as i64, rows[0].len() as i64], Type::F64);
        let is_even = rows.iter().all(|row| row.len() == rows[0].len());
        let value = DenseElementsAttr::from_values(ty.into(), &rows.concat()).filter(|_| is_even);
        let value = value.ok_or_else(|| bracket.error("the rows differ in length"))?;
        Ok(b.locate(bracket.location).create_value(LiteralOp::build(value).returning(UnsizedType)))
    }

    /// `NAME(SUM, ..)`
    fn call(&mut self, b: &mut Builder<'_>, name: Token<'_>) -> Result<Value> {
        let arguments = self.list(|parser| parser.sum(b))?;
        self.lexer.expect(")")?;
        if self.arities.get(name.text) != Some(&arguments.len()) {
            return Err(name.error(format_args!("no earlier function `{}` takes these arguments", name.text)));
        }
        Ok(b.locate(name.location).create_value(CallOp::build(name.text, arguments).returning([UnsizedType.into()])))
    }

    /// `repeat NAME < COUNT with NAME = SUM { SUM }`
    fn repeat(&mut self, b: &mut Builder<'_>, keyword: Token<'_>) -> Result<Value> {
        let counter = self.lexer.name()?;
        self.lexer.expect("<")?;
        let count = self.lexer.integer()?;
        self.lexer.expect("with")?;
        let (state, initial) = self.binding(b)?;
        self.lexer.expect("{")?;

        let repeat = b.locate(keyword.location).create(RepeatOp::build(count, initial));
        let (body, mut b) = b.fill(repeat.body(b), [Type::INDEX, UnsizedType.into()]);
        let outer = self.values.clone();
        self.values.extend([counter.text, state.text].into_iter().zip(body.arguments(&b).iter().copied()));
        let next = self.sum(&mut b)?;
        b.locate(self.lexer.expect("}")?).create(YieldOp::build(next));
        self.values = outer;
        Ok(repeat.result(&b))
    }

    /// One item or more, with commas between.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.lexer.eat(",").is_some() {
            items.push(item(self)?);
        }
        Ok(items)
    }
}
