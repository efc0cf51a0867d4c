package plan

// Every review decodes the objects that change. So while one core reads a large plan, another starts on those.
const (
	batchSize  = 256 // changes that are handed over at once
	maxBatches = 32  // that may wait; any more are decoded when they are asked for
)

// offer hands over the last of the changes that have been read, once they fill a batch. It never waits.
func (r *reader) offer(changes []*Change) {
	if len(changes)%batchSize != 0 || r.err != nil || r.pack > 0 {
		return
	}
	select {
	case r.undecoded <- changes[len(changes)-batchSize:]:
	default:
	}
}

func (r *reader) decodeAhead() {
	for batch := range r.undecoded {
		for _, c := range batch {
			if c.Action != NoOp {
				c.Before()
				c.After()
			}
		}
	}
}
