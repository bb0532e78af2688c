irdl.dialect @shapes {
  irdl.type @box {
    %int = irdl.base "!builtin.integer"
    %float = irdl.is f32
    %content = irdl.any_of(%int, %float)
    irdl.parameters(content: %content)
  }
  irdl.operation @open attributes {opdef.traits = ["Pure"], opdef.format = "$box attr-dict `:` functional-type($box, $content)"} {
    %content = irdl.any
    %box = irdl.parametric @shapes::@box<%content>
    irdl.operands(box: %box)
    irdl.results(content: %content)
  }
  irdl.operation @pack {
    %item = irdl.any
    %label = irdl.base "#builtin.string"
    %body = irdl.region(%item) with size 1
    irdl.operands(items: variadic %item, spare: optional %item)
    irdl.attributes {"label" = %label}
    irdl.regions(body: %body)
  }
}
