package eval

// Authors say one thing in several ways, and a refactoring often switches between them. The functions of this file give
// each of those ways the same symbol.

// fallback is the operation of a value that another replaces where it is missing, null or empty. It stands for
// coalesce, try, lookup and `x != null ? x : y`, although they differ in which of those cases they replace.
const fallback = "or"

// fallbackOf returns v, which is a symbol, with a fallback.
func (ev *Evaluator) fallbackOf(v, other *Value) *Value {
	switch {
	case other.kind == failed, isBlank(other), ev.isSet(v) && other.kind != List && other.kind != Object:
		return v
	case v.symbol.operation == fallback && v.symbol.operands[1].symbol != nil && ev.spend(1):
		v, other = v.symbol.operands[0], ev.fallbackOf(v.symbol.operands[1], other)
	}
	result := symbolOf(fallback, v, other)
	result.symbol.options = result.symbol.operands
	return result
}

// isSet reports whether v is an input that has a value: see [Alone.Set].
func (ev *Evaluator) isSet(v *Value) bool {
	return v.is(variable) && ev.alone.Set != nil && ev.alone.Set(v.symbol.operands[0].scalar.Text())
}

func (v *Value) is(operation string) bool { return v.symbol != nil && v.symbol.operation == operation }

// choiceOf returns the value of a conditional whose condition is not known.
func (ev *Evaluator) choiceOf(condition, a, b *Value) *Value {
	if condition.is("!") {
		return ev.choiceOf(condition.symbol.operands[0], b, a)
	}
	if condition.is("!=") || condition.is(">") && isZeroLength(condition.symbol.operands) {
		return ev.choiceOf(symbolOf("==", condition.symbol.operands...), b, a)
	}
	if condition.is("==") && b.symbol != nil {
		x, y := condition.symbol.operands[0], condition.symbol.operands[1]
		if isBlank(y) && ev.same(x, b) || isZeroLength(condition.symbol.operands) && ev.same(x.symbol.operands[0], b) {
			return ev.coalesce([]*Value{b, a})
		}
	}
	v := symbolOf("?:", condition, a, b)
	v.symbol.options = withoutFailed(a, b)
	return v
}

// isZeroLength reports whether the operands of a comparison are a length and zero.
func isZeroLength(operands []*Value) bool {
	n, known := operands[1].asInt()
	return known && n == 0 && operands[0].is("length") && len(operands[0].symbol.operands) == 1
}

// onlyItem returns the item of a splat over a block that has at most one instance, or else nil.
func onlyItem(splat *Value) *Value {
	if !splat.is(collection) || len(splat.symbol.entries) != 1 {
		return nil
	}
	source := splat.symbol.operands[0]
	if source.is(collection) && len(source.symbol.entries) == 1 {
		if key := source.symbol.entries[0].key; key != nil && key.kind == Known {
			return splat.symbol.entries[0].value
		}
	}
	return nil
}
