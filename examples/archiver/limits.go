package main

import "time"

// The fixed bounds. Those of a reading are docread's defaults, but see read.go for OCR.
const (
	maxTextBytes    = 8 << 20 // of one document in the index; the rest is left out
	maxValueBytes   = 1000    // of a field; a longer value is invalid
	maxSegmentBytes = 200     // of a folder's or file's name; a longer one is cut
	maxKeyBytes     = 800     // of a whole path; a longer one is invalid
	maxNameNumber   = 10_000  // tried after a name conflict

	batchDocuments    = 500 // read at once
	maxFieldValues    = 200 // offered for a filter
	excerptWords      = 16
	excerptCharacters = 40 // of a script without spaces
	signInTries       = 10 // from one address, in signInWindow
	signInWindow      = time.Minute

	taskTimeout     = 10 * time.Minute // for one listing, document or move
	maxBackoff      = 10 * time.Minute // between two tries of a task
	onceTries       = 4                // of a task, in a run that does not watch
	timeoutTries    = 3                // of a reading, before the file is blamed rather than a busy machine
	measureTime     = 5 * time.Second  // of a poll, for reading documents of version 1 again
	shutdownTimeout = 5 * time.Second  // for the requests in progress
	lockPoll        = 20 * time.Millisecond
)
