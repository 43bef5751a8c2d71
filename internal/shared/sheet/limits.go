package sheet

// The bounds that give fault.ErrResource. What lies within them is still read.
const (
	// MaxSheets is how many sheets of a workbook are read.
	MaxSheets = 1 << 16
	// MaxText is how many bytes of one cell are read. Excel's own bound is
	// 32,767 characters.
	MaxText = 1 << 20

	maxStringBytes = 128 << 20 // held for the shared strings, with their index
	// Cells can repeat a string of which nothing shows, so the limit on the text
	// does not bound this.
	maxRepeatedBytes = 512 << 20 // of the shared strings, counted at each use

	maxStyles    = 1 << 20 // later ones show as General
	maxCodeBytes = 1 << 20 // held for number format codes; later ones show as General
)

// The bounds that give no error.
const (
	// MaxName is how many bytes of a sheet's name, or of its part's ID, are kept.
	MaxName = 256
	// MaxLinkSearch is the size in bytes of the largest sheet whose links are
	// looked for. They follow the cells, so it takes a pass of its own.
	MaxLinkSearch = 4 << 20
	// MaxMergeSearch is the same for merged cells, which every style needs. In a
	// larger sheet the values that they cover are shown.
	MaxMergeSearch = 512 << 10

	maxMerges    = 1 << 16 // in one sheet
	maxRowMerges = 1 << 7  // that reach into one row

	maxLinkedCells = 1 << 16 // in one sheet
	maxLinkBytes   = 4 << 20 // of the targets in one sheet
	maxLinkRange   = 1 << 8  // cells that one link covers
)
