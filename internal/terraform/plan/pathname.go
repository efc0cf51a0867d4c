package plan

// PathName spells an attribute's path for output. It stops before a map's key
// that is a secret, or a packed plan's token for one.
func (p *Plan) PathName(path Path) string {
	for i, step := range path {
		if name, ok := step.Name(); ok && i > 0 && p.Secret(name) {
			return path[:i].String()
		}
	}
	return path.String()
}
