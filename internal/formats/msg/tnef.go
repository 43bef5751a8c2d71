package msg

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"time"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/zipguard"
)

// TNEF is the media type of winmail.dat.
const TNEF = "application/vnd.ms-tnef"

const tnefSignature = "\x78\x9f\x3e\x22"

// The attributes of [MS-OXTNEF], section 2.1.3.2, without their types.
const (
	attFrom           = 0x8000
	attSubject        = 0x8004
	attDateSent       = 0x8005
	attMessageClass   = 0x8008
	attBody           = 0x800c
	attAttachData     = 0x800f
	attAttachTitle    = 0x8010
	attAttachRendData = 0x9002
	attMsgProps       = 0x9003
	attRecipTable     = 0x9004
	attAttachment     = 0x9005
	attOemCodepage    = 0x9007
)

// attributeTags has the property that an attribute stands for, unless the file lists that too.
var attributeTags = map[uint16]uint32{
	attSubject: tagOf(pidSubject, typeString8), attMessageClass: tagOf(pidMessageClass, typeString8), attBody: tagOf(pidBody, typeString8),
	attAttachData: tagOf(pidAttachData, typeBinary), attAttachTitle: tagOf(pidAttachFilename, typeString8),
}

// TNEFSignature tells TNEF by its first bytes.
func TNEFSignature(head []byte, _ string) string {
	if bytes.HasPrefix(head, []byte(tnefSignature)) {
		return TNEF
	}
	return ""
}

// ReadTNEF is Read for TNEF. Checksums are ignored, as mail programs get them wrong.
func ReadTNEF(env *format.Env, in *format.Input) error {
	file, err := in.Bytes()
	if err != nil {
		return err
	}
	t := &tnef{message: &message{env: env, out: env.Out}}
	t.root = t.newObject()
	err = t.readAttributes(file)
	t.recipientObjects, t.attachmentObjects = slices.Values(t.recipientList), slices.Values(t.attachmentList)
	return cmp.Or(t.write(), err)
}

// A tnef is a message whose properties are slices of its file.
type tnef struct {
	*message
	recipientList, attachmentList []object
}

func (t *tnef) newObject() object {
	const mapSize = 512 // of a map's first group of entries
	t.env.Budget.Hold(mapSize)
	return object{m: t.message, listed: map[uint32][]byte{}, memory: t.env.Budget}
}

// add starts a further recipient or attachment, which counts as an entry.
func (t *tnef) add(list *[]object) error {
	b := t.env.Budget
	if b.EntriesLeft() == 0 {
		return zipguard.ErrEntries
	}
	b.List(1)
	budget.Append(b, list, t.newObject())
	return b.Err()
}

func (t *tnef) readAttributes(file []byte) error {
	const keySize, headerSize, checksumSize, attachmentLevel = 2, 9, 2, 2
	c := cursor{rest: file}
	c.take(uint32(len(tnefSignature) + keySize))
	for len(c.rest) >= headerSize && t.env.Budget.Work(budget.Step) { // a line end may follow the last
		level, id := c.take(1)[0], uint16(c.uint32())
		data := c.take(c.uint32())
		c.take(checksumSize)
		if level != 1 && level != attachmentLevel {
			return fault.ErrMalformed
		}
		if id == attAttachRendData || level == attachmentLevel && len(t.attachmentList) == 0 {
			if err := t.add(&t.attachmentList); err != nil {
				return err
			}
		}
		o := t.root
		if level == attachmentLevel {
			o = t.attachmentList[len(t.attachmentList)-1]
		}
		if err := t.readAttribute(o, id, &cursor{rest: data}); err != nil {
			return err
		}
	}
	if c.failed || len(bytes.Trim(c.rest, "\r\n\x00")) > 0 {
		return fault.ErrMalformed
	}
	return nil
}

func (t *tnef) readAttribute(o object, id uint16, c *cursor) error {
	switch id {
	case attOemCodepage:
		t.charset = label(c.uint32())
	case attFrom:
		c.uint32() // the kind and the size of the record
		sizes := c.uint32()
		o.offer(tagOf(pidSenderName, typeString8), c.take(sizes&0xffff))
		_, address, _ := bytes.Cut(c.take(sizes>>16), []byte(":")) // after its type
		o.offer(tagOf(pidSenderEmailAddress, typeString8), address)
	case attDateSent:
		t.localDate = localDate(c)
	case attMsgProps, attAttachment:
		t.out.Lost("some properties", o.readProperties(c))
	case attRecipTable:
		return t.readRecipients(c)
	default:
		if tag, found := attributeTags[id]; found {
			o.offer(tag, c.rest)
		}
	}
	return nil
}

func (t *tnef) readRecipients(c *cursor) error {
	for count := c.uint32(); count > 0 && !c.failed; count-- {
		if err := t.add(&t.recipientList); err != nil {
			return err
		}
		t.out.Lost("the recipients", t.recipientList[len(t.recipientList)-1].readProperties(c))
	}
	return nil
}

// localDate reads a time in the sender's zone, which the file does not name.
func localDate(c *cursor) string {
	var parts [6]int
	for i := range parts {
		parts[i] = int(c.uint16())
	}
	if c.failed || parts[0] == 0 {
		return ""
	}
	return time.Date(parts[0], time.Month(parts[1]), parts[2], parts[3], parts[4], parts[5], 0, time.UTC).Format(time.DateTime)
}

// offer sets a property that o lacks.
func (o object) offer(tag uint32, value []byte) {
	if len(o.listed[tag]) == 0 {
		budget.Put(o.memory, &o.listed, tag, value)
	}
}

// fixedSizes has the bytes, with padding, of the types that have no length before them.
var fixedSizes = map[uint16]uint32{
	0x01: 4, 0x02: 4, typeInteger32: 4, 0x04: 4, 0x05: 8, 0x06: 8, 0x07: 8, 0x0a: 4, typeBoolean: 4, 0x14: 8, typeTime: 8, 0x48: guidSize,
}

// readProperties reads a list of properties ([MS-OXTNEF], section 2.1.3.4).
func (o object) readProperties(c *cursor) error {
	for count := c.uint32(); count > 0 && !c.failed && o.memory.Work(budget.Step); count-- {
		kind, id := c.uint16(), c.uint16()
		if id >= firstNamed {
			id = c.itemNumber()
		}
		if value := c.value(o.memory, kind); id != 0 && len(value) > 0 {
			budget.Put(o.memory, &o.listed, tagOf(id, kind), value)
		}
	}
	if c.failed {
		return fault.ErrMalformed
	}
	return nil
}

// A cursor reads little-endian values. Its failure is sticky.
type cursor struct {
	rest   []byte
	failed bool
}

// take returns the next n bytes, or those that there are.
func (c *cursor) take(n uint32) []byte {
	size := min(int64(n), int64(len(c.rest)))
	taken := c.rest[:size]
	c.rest, c.failed = c.rest[size:], c.failed || size < int64(n)
	return taken
}

func (c *cursor) uint16() uint16 {
	var p [2]byte
	copy(p[:], c.take(2))
	return binary.LittleEndian.Uint16(p[:])
}

func (c *cursor) uint32() uint32 { return uint32(c.uint16()) | uint32(c.uint16())<<16 }

// counted reads bytes that have their length before them, and padding after.
func (c *cursor) counted() []byte {
	size := c.uint32()
	value := c.take(size)
	c.rest = c.rest[min(int(-size%4), len(c.rest)):]
	return value
}

// itemNumber reads the name of a property, and returns its number if it is an item's, or else 0.
func (c *cursor) itemNumber() uint16 {
	set := c.take(guidSize)
	if isString := c.uint32() != 0; isString {
		c.counted()
	} else if number := uint16(c.uint32()); isItemSet(set) && number >= firstNamed {
		return number
	}
	return 0
}

// value reads a property's values, and returns the last.
func (c *cursor) value(b *budget.Budget, kind uint16) (last []byte) {
	const multiple = 0x1000
	single := kind &^ multiple
	size, isFixed := fixedSizes[single]
	if !isFixed && single != typeString8 && single != typeString && single != typeBinary && single != typeObject {
		c.failed = true // nothing tells where it ends
	}
	count := uint32(1)
	if !isFixed || kind != single {
		count = c.uint32()
	}
	for ; count > 0 && !c.failed && b.Work(budget.Step); count-- {
		if isFixed {
			last = c.take(size)
		} else {
			last = c.counted()
		}
	}
	return last
}
