"""Makes a compiled function return its result in a register, where numba writes it through a pointer."""

from llvmlite import ir


def returning_by_value(function: ir.Function) -> ir.Module:
    """Renames `function`, and gives a module that defines its name again, to be linked with it.

    The new function has numba's convention, and is inlined into its callers. It calls one that returns the
    status and the result together, into which the old one is inlined.
    """
    name, attributes = function.name, set(function.attributes)
    function.name = f"{name}.body"
    function.attributes.clear()
    function.attributes.add("alwaysinline")

    module = ir.Module(name)
    module.triple, module.data_layout = function.module.triple, function.module.data_layout
    body = ir.Function(module, function.ftype, function.name)
    result, *others = function.ftype.args
    pair = ir.LiteralStructType([function.ftype.return_type, result.pointee])

    by_value = ir.Function(module, ir.FunctionType(pair, others), f"{name}.value")
    by_value.attributes.update(attributes)
    for argument in by_value.args:
        _describe_record(argument)
    builder = ir.IRBuilder(by_value.append_basic_block())
    slot = builder.alloca(result.pointee)
    status = builder.insert_value(pair(ir.Undefined), builder.call(body, [slot, *by_value.args]), 0)
    builder.ret(builder.insert_value(status, builder.load(slot), 1))

    usual = ir.Function(module, function.ftype, name)
    usual.attributes.add("alwaysinline")
    builder = ir.IRBuilder(usual.append_basic_block())
    both = builder.call(by_value, usual.args[1:])
    builder.store(builder.extract_value(both, 1), usual.args[0])
    builder.ret(builder.extract_value(both, 0))
    return module


def _describe_record(argument: ir.Argument) -> None:
    """Knowing that a whole record can be read, LLVM may load a field early instead of branching."""
    record = getattr(argument.type, "pointee", None)
    if isinstance(record, ir.ArrayType):
        argument.attributes.dereferenceable = record.count
