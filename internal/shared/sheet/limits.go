package sheet

// The fixed bounds. Memory is the budget's concern, and has none here.
const (
	// MaxText is how many bytes of one cell are read; more is fault.ErrResource.
	// Excel's own bound is 32,767 characters, and a value is parsed in one step.
	MaxText = 1 << 20

	// MaxLinkSearch is the size in bytes of the largest packed sheet whose links
	// are looked for. They follow the cells, so it takes a pass of its own.
	MaxLinkSearch = 4 << 20
	// MaxMergeSearch is the same for merged cells, which every style needs. In a
	// larger sheet the values that they cover are shown. Both get a note.
	MaxMergeSearch = 512 << 10
	// watchedRows are the first rows, where titles are merged. It is known of
	// them whether a merge that comes too late has covered a value.
	watchedRows = 64

	maxName = 256 // bytes of a sheet's name; the Builder shows no more

	// The look-ahead for titles and headers, which delays a first piece.
	maxHeldRows  = 12
	maxHeldCells = 256 // of one row

	maxMerges    = 1 << 16 // in one sheet, since they are sorted in one step
	maxRowMerges = 1 << 7  // that reach into one row, since each cell is compared with them

	// A link is entered cell by cell, and a few bytes can name a whole sheet.
	maxLinkRange   = 1 << 8  // cells of one link
	maxLinkedCells = 1 << 16 // cells of all links in one sheet
)
