package font

import "hash/crc32"

// Face is the same for fonts of one name, such as the subsets of a typeface.
func (f *Font) Face() uint32 { return crc32.ChecksumIEEE([]byte(f.name)) }
