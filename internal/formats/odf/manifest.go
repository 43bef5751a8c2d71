package odf

import (
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/docread/docread/internal/container/doctype"
	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// A seal is how the manifest says that one part is encrypted (OpenDocument 1.3, part 2, section 4).
// Algorithms are named by the last words of their identifiers, in lower case.
type seal struct {
	size int64 // of the part, decrypted and inflated

	cipher, startKey, derivation, checksumType string
	vector, salt, checksum                     []byte

	keySize, rounds int
	memory, lanes   int // of Argon2, the former in KiB
}

const sealBytes = 192 + 7*maxName // a seal with all that it points to

// readSeals returns the seals of a package's parts.
func readSeals(b *budget.Budget, archive *zipguard.Archive) (seals map[*zipguard.File]*seal, err error) {
	err = doctype.Scan(archive.Find(manifestPart), "manifest", func(x *xmlguard.Scanner) {
		for found := x.NextChild(0); found && x.NextChild(1); {
			part := archive.Find(string(x.Attr("full-path")))
			size, _ := strconv.ParseInt(string(name(x, "size")), 10, 64)
			for x.NextChild(2) {
				if string(x.Name()) == "encryption-data" && part != nil && seals[part] == nil && b.Hold(sealBytes) {
					budget.Put(b, &seals, part, readSeal(x, max(size, 0)))
				}
			}
		}
	})
	return seals, err
}

func readSeal(x *xmlguard.Scanner, size int64) *seal {
	const defaultKeySize = 16
	s := &seal{size: size, startKey: "sha1", checksumType: algorithm(x, "checksum-type"), checksum: decoded(x, "checksum")}
	for depth := x.Depth(); x.NextChild(depth); {
		switch string(x.Name()) {
		case "algorithm":
			s.cipher, s.vector = algorithm(x, "algorithm-name"), decoded(x, "initialisation-vector")
		case "start-key-generation":
			s.startKey = algorithm(x, "start-key-generation-name")
		case "key-derivation":
			s.derivation, s.salt = algorithm(x, "key-derivation-name"), decoded(x, "salt")
			s.keySize = xmlpart.Int(x.Attr("key-size"), defaultKeySize)
			s.rounds = xmlpart.Int(x.Attr("argon2-iterations"), xmlpart.Int(x.Attr("iteration-count"), 0))
			s.memory, s.lanes = xmlpart.Int(x.Attr("argon2-memory"), 0), xmlpart.Int(x.Attr("argon2-lanes"), 0)
		}
	}
	return s
}

func algorithm(x *xmlguard.Scanner, attribute string) string {
	id := strings.ToLower(string(name(x, attribute)))
	return id[strings.LastIndexAny(id, "#:")+1:]
}

func decoded(x *xmlguard.Scanner, attribute string) []byte {
	p, _ := base64.StdEncoding.AppendDecode(nil, name(x, attribute)) // what is damaged opens nothing
	return p
}
