package zipguard

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"strings"

	"github.com/docread/docread/internal/format/budget"
)

// The records of PKWARE's APPNOTE.TXT, section 4.3.
const (
	localSignature     = "PK\x03\x04"
	entrySignature     = "PK\x01\x02"
	endSignature       = "PK\x05\x06"
	end64Signature     = "PK\x06\x06"
	locator64Signature = "PK\x06\x07"

	localSize     = 30
	entrySize     = 46
	endSize       = 22
	end64Size     = 56
	locator64Size = 20

	zip64Extra = 0x0001
)

// A directory may take this much per allowed entry, and this much besides.
const (
	maxDirectoryPerEntry = 512
	maxDirectoryBase     = 1 << 20
)

var le = binary.LittleEndian

// A directory is what the end record says of the central directory.
type directory struct {
	entries, size, offset uint64
	end                   int64 // where the end record starts
}

func (a *Archive) readDirectory() error {
	d, err := a.findDirectory()
	switch {
	case a.lenient && (errors.Is(err, ErrInvalid) || err == nil && a.isMembersOwn(d)):
		return a.readLocalHeaders()
	case err != nil:
		return err
	case d.entries > uint64(max(a.limits.MaxEntries, 0)):
		return ErrEntries
	case d.size > uint64(d.end) || d.offset > uint64(d.end)-d.size || d.size > math.MaxInt32,
		d.size > maxDirectoryBase && (d.size-maxDirectoryBase)/maxDirectoryPerEntry > uint64(max(a.limits.MaxEntries, 0)):
		return ErrInvalid
	}
	// Bytes before the archive shift every offset, unless the writer counted them.
	shift := d.end - int64(d.size+d.offset)
	if shift > 0 && a.holds(entrySignature, int64(d.offset)) {
		shift = 0
	}
	records, ok := budget.Make[byte](a.budget, int(d.size))
	if !ok {
		return a.budget.Err()
	}
	defer a.budget.Release(int64(d.size))
	if err := a.readAt(records, int64(d.offset)+shift); err != nil {
		return err
	}
	count := 0
	for rest := records; recordSize(rest) > 0; rest = rest[recordSize(rest):] {
		count++
		if count > a.limits.MaxEntries {
			return ErrEntries
		}
	}
	if uint16(count) != uint16(d.entries) { // writers without zip64 let the count wrap
		return ErrInvalid
	}
	a.budget.List(count)
	return a.listFiles(records, count, shift)
}

// listFiles parses so many records, whose offsets lack shift.
func (a *Archive) listFiles(records []byte, count int, shift int64) error {
	files, ok := budget.Make[File](a.budget, count)
	if !ok || !budget.Grow(a.budget, &a.files, count) {
		return a.budget.Err()
	}
	legacy := &nameDecoder{Decoder: a.legacyEncoding(records).NewDecoder()}
	for i := range files {
		f := &files[i]
		if !f.parse(records) {
			return ErrInvalid
		}
		f.Name = normalize(a.nameIn(records, legacy))
		if !a.budget.Work(budget.Step+len(f.Name)) || !a.budget.Hold(int64(len(f.Name))) {
			return a.budget.Err()
		}
		f.archive, f.offset, records = a, f.offset+shift, records[recordSize(records):]
		if f.Name != "" && !strings.HasSuffix(f.Name, "/") {
			a.files = append(a.files, f)
		}
	}
	return nil
}

func (a *Archive) holds(signature string, offset int64) bool {
	var p [4]byte
	return a.readAt(p[:], offset) == nil && string(p[:]) == signature
}

func (a *Archive) findDirectory() (directory, error) {
	for _, span := range []int64{endSize, endSize + math.MaxUint16} { // without and with a comment
		tail := make([]byte, max(min(span, a.size), 0))
		start := a.size - int64(len(tail))
		if err := a.readAt(tail, start); err != nil {
			return directory{}, err
		}
		i := bytes.LastIndex(tail[:max(len(tail)-endSize+len(endSignature), 0)], []byte(endSignature))
		if i < 0 {
			continue
		}
		end := tail[i:]
		d := directory{uint64(le.Uint16(end[10:])), uint64(le.Uint32(end[12:])), uint64(le.Uint32(end[16:])), start + int64(i)}
		if a.holds(locator64Signature, d.end-locator64Size) {
			return a.findDirectory64(d.end - locator64Size)
		}
		return d, nil
	}
	return directory{}, ErrInvalid
}

func (a *Archive) findDirectory64(locator int64) (directory, error) {
	var record [end64Size]byte
	at := locator - end64Size
	if !a.holds(end64Signature, at) {
		if err := a.readAt(record[:locator64Size], locator); err != nil {
			return directory{}, err
		}
		at = int64(le.Uint64(record[8:]))
	}
	if err := a.readAt(record[:], at); err != nil {
		return directory{}, err
	}
	if !bytes.HasPrefix(record[:], []byte(end64Signature)) {
		return directory{}, ErrInvalid
	}
	return directory{le.Uint64(record[32:]), le.Uint64(record[40:]), le.Uint64(record[48:]), at}, nil
}

// recordSize returns the size of the directory record that p starts with, or 0 if it starts with none.
func recordSize(p []byte) int {
	if len(p) < entrySize || string(p[:len(entrySignature)]) != entrySignature {
		return 0
	}
	size := entrySize + int(le.Uint16(p[28:])) + int(le.Uint16(p[30:])) + int(le.Uint16(p[32:]))
	if size > len(p) {
		return 0
	}
	return size
}

// parse reads a whole directory record into f, but for the name.
func (f *File) parse(record []byte) bool {
	f.flags, f.method, f.crc = le.Uint16(record[8:]), le.Uint16(record[10:]), le.Uint32(record[16:])
	f.compressed, f.Size, f.offset = int64(le.Uint32(record[20:])), int64(le.Uint32(record[24:])), int64(le.Uint32(record[42:]))
	_, extra := nameAndExtra(record)
	wide := extraField(extra, zip64Extra)
	for _, field := range []*int64{&f.Size, &f.compressed, &f.offset} {
		if *field == math.MaxUint32 && len(wide) >= 8 {
			*field, wide = int64(le.Uint64(wide)), wide[8:]
		}
	}
	return f.Size >= 0 && f.compressed >= 0 && f.offset >= 0
}

func nameAndExtra(record []byte) (name, extra []byte) {
	name = record[entrySize:][:le.Uint16(record[28:])]
	return name, record[entrySize+len(name):][:le.Uint16(record[30:])]
}

func extraField(extra []byte, id uint16) []byte {
	for len(extra) >= 4 {
		data := extra[4:min(4+int(le.Uint16(extra[2:])), len(extra))]
		if le.Uint16(extra) == id {
			return data
		}
		extra = extra[4+len(data):]
	}
	return nil
}
