//! Circuits and their ports.

use opdef::prelude::*;
use opdef::syntax::Argument;

/// Whether a signal enters or leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Direction {
    /// It enters.
    In,
    /// It leaves.
    Out,
}

/// Where a signal enters or leaves a circuit.
#[derive(Clone, Copy, Debug, Parameter)]
#[param_def(format = "$direction $name `:` $ty")]
pub struct Port {
    /// Which of the two.
    pub direction: Direction,
    /// What it is called.
    pub name: Str,
    /// The type of the signal.
    pub ty: Type,
}

/// The ports of a circuit, in order: `#wire.ports<in "clock" : i1, out "q" : i8>`.
#[derive(Debug, Attribute)]
pub struct PortsAttr {
    /// The ports.
    pub list: Vec<Port>,
}

impl PortsAttr {
    /// The ports of one direction.
    pub fn facing(&self, direction: Direction) -> impl Iterator<Item = &Port> {
        self.list.iter().filter(move |port| port.direction == direction)
    }
}

/// A circuit. Its body is a graph, so a signal may be used above its definition, as a feedback loop needs.
///
/// An input is named by its SSA name, or by a string after that. Any port may have a location.
///
/// ```mlir
/// wire.circuit @hold(in %clock: i1, in %d "data in": i8, out q: i8) {
///   %next = wire.net %state : i8
///   %state = wire.register %next on rising %clock : i8
///   wire.output %state : i8
/// }
/// ```
#[op(traits = [Symbol, IsolatedFromAbove, GraphRegions, SingleBlock])]
pub struct CircuitOp {
    /// What instances call it.
    sym_name: Attr<SymbolNameAttr>,
    /// Where signals enter and leave.
    ports: Attr<PortsAttr>,
    /// Where each output comes from. An input has the location of its block argument.
    output_locations: Attr<LocationArrayAttr>,
    /// The logic, with one argument for each input.
    body: Region<SizedRegion<1>>,
}

impl Verify for CircuitOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ports = self.ports(ir);
        if !ports.facing(Direction::In).map(|port| port.ty).eq(ir.types_of(self.body(ir).arguments(ir))) {
            return Err(self.error(ir, "needs one block argument for each input, of the input's type"));
        }
        if ports.facing(Direction::Out).count() != self.output_locations(ir).len() {
            return Err(self.error(ir, "needs one location for each output"));
        }
        Ok(())
    }
}

impl AsmNames for CircuitOp {
    fn name_arguments(self, ir: &Ir, region: Region, names: &mut Namer) {
        for (port, &argument) in self.ports(ir).facing(Direction::In).zip(region.arguments(ir)) {
            names.value(argument, port.name);
        }
    }
}

impl Syntax for CircuitOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        state.set_attr("sym_name", p.symbol_name()?);
        let mut inputs = Vec::new();
        let mut output_locations = Vec::new();
        let list = p.collect(Delimiter::Paren, |p| {
            if p.eat("in") {
                let (port, argument) = parse_input(p)?;
                inputs.push(argument);
                return Ok(port);
            }
            let (port, location) = parse_output(p)?;
            output_locations.push(location);
            Ok(port)
        })?;
        state.set_attr("ports", PortsAttr { list });
        state.set_attr("output_locations", LocationArrayAttr::store(output_locations));
        p.attr_dict_with_keyword(state)?;
        state.add_region(p.region(&inputs)?);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        let mut inputs = self.body(ir).arguments(ir).iter();
        let mut output_locations = self.output_locations(ir).iter();
        p.text(" ").symbol_name(self.sym_name(ir)).text("(").list(self.ports(ir).list, |p, port| {
            if port.direction == Direction::In
                && let Some(&argument) = inputs.next()
            {
                return print_input(p, port, argument);
            }
            p.text("out ").keyword_or_string(port.name).text(": ").ty(port.ty);
            p.optional_location(output_locations.next().unwrap_or(Location::UNKNOWN))
        });
        p.text(")").attr_dict_with_keyword(self, &["sym_name", "ports", "output_locations"]);
        p.text(" ").region(self.body(ir), RegionStyle::BODY);
    }
}

/// `%name: type` or `%other "name": type`
fn parse_input(p: &mut OpParser) -> Result<(Port, Argument)> {
    let argument = p.argument()?;
    let name = p.eat_string().unwrap_or_else(|| p.name_of(argument.name()).into());
    let ty = p.colon_type()?;
    let location = p.optional_location()?.unwrap_or(argument.name_location());
    Ok((Port { direction: Direction::In, name, ty }, argument.typed(ty).located(location)))
}

/// `out name: type`
fn parse_output(p: &mut OpParser) -> Result<(Port, Location)> {
    p.expect("out")?;
    let start = p.location();
    let name = p.keyword_or_string()?;
    let ty = p.colon_type()?;
    Ok((Port { direction: Direction::Out, name, ty }, p.optional_location()?.unwrap_or(start)))
}

fn print_input<'p, 'a>(p: &'p mut OpPrinter<'a>, port: Port, argument: Value) -> &'p mut OpPrinter<'a> {
    p.text("in ").value(argument);
    if p.name_of(argument) != port.name.as_str() {
        p.text(" ").string(port.name);
    }
    let location = argument.location(p.ir());
    p.text(": ").ty(port.ty).optional_location(location)
}

/// Gives each output of its circuit a signal.
#[op(traits = [Pure, Terminator, HasParent<CircuitOp>], format = "attr-dict ($signals^ `:` type($signals))?")]
pub struct OutputOp {
    /// One for each output.
    signals: Variadic<Operand<AnyType>>,
}

impl Verify for OutputOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(circuit) = self.parent(ir).and_then(|parent| parent.cast::<CircuitOp>(ir)) else { return Ok(()) };
        if !circuit.ports(ir).facing(Direction::Out).map(|port| port.ty).eq(self.operand_types(ir)) {
            return Err(self.error(ir, "needs one signal for each output, of the output's type"));
        }
        Ok(())
    }
}
