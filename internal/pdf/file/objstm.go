package file

import (
	"bytes"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/syntax"
)

// An objectStream is a decoded stream of objects. A damaged one is empty.
type objectStream struct {
	data    []byte
	members []member
}

type member struct{ num, offset uint32 }

// loaded returns the object stream of the given number if it is decoded already.
func (d *Document) loaded(num uint32) *objectStream {
	if s := d.kept.containers[num]; s != nil {
		return s
	}
	return d.cache.containers[num]
}

// container returns the object stream of the given number, from the cache if it can.
func (d *Document) container(num uint32) *objectStream {
	if s := d.loaded(num); s != nil {
		return s
	}
	// Stored while still empty, so that a stream cannot need itself.
	s, memory := new(objectStream), d.Meter.Cache
	if !memory.Hold(entryBytes) || !budget.Put(memory, &d.cache.containers, num, s) {
		return s
	}
	stream := d.Dict(reference(num))
	buffer := d.NewBuffer()
	defer buffer.Release()
	data, _ := d.Stream(stream, buffer)
	first, count := stream.Get("First").Int(-1), stream.Get("N").Int(0)
	if first < 0 || first > len(data) || !d.Meter.Work(first) || !memory.Hold(int64(len(data))) {
		return s
	}
	s.data = slices.Clip(bytes.Clone(data))
	l := syntax.Lexer{Data: s.data[:first]}
	for len(s.members) < count {
		num, okNum := l.Int()
		offset, okOffset := l.Int()
		if !okNum || !okOffset || num > maxObjectNumber || offset > len(data)-first || !budget.Grow(memory, &s.members, 1) {
			d.Repaired = true
			break
		}
		s.members = append(s.members, member{uint32(num), uint32(first + offset)})
	}
	return s
}

// forget takes an object stream, from which no object was loaded, out of the cache.
func (d *Document) forget(num uint32) {
	if s := d.cache.containers[num]; s != nil {
		budget.Free(d.Meter.Cache, &s.data)
		budget.Free(d.Meter.Cache, &s.members)
		delete(d.cache.containers, num)
	}
}

func (s *objectStream) object(d *Document, num uint32, index int) (syntax.Object, bool) {
	if index < 0 || index >= len(s.members) || s.members[index].num != num {
		d.Meter.Work(len(s.members))
		for index = len(s.members) - 1; index >= 0 && s.members[index].num != num; {
			index--
		}
		if index < 0 {
			return syntax.Object{}, false
		}
	}
	l := syntax.Lexer{Data: s.data[s.members[index].offset:]}
	o := l.Open()
	d.Meter.Work(l.Pos + l.Peeked)
	return o, true
}
