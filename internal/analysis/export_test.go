package analysis

// RunRules is [Run] with the given rules, in the given order.
var RunRules = run
