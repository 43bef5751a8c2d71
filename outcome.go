package docread

import (
	"context"
	"errors"
	"strings"

	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// ErrSource is wrapped, along with the source's own error, when Extract could
// not read its source. The Result then has CodeMalformed, but the file may be
// sound, and worth another try.
var ErrSource = fault.ErrSource

// An outcome is what an error means to the caller.
type outcome struct {
	err     error // the sentinel that leads to it
	code    Code
	isLimit bool
	note    string
}

// causes and outcomes are the one place where errors become codes. A cause says
// more than its code does, so the bare code does not lead to it.
var causes = []outcome{
	{fault.ErrSource, CodeMalformed, false, "the source failed"},
	{fault.ErrPanic, CodeMalformed, false, "the reader failed"},
	{fault.ErrOCR, CodeMalformed, false, "the OCR engine failed"},
	{fault.ErrMemory, CodeResourceExceeded, true, "the file needs more memory than the limit allows"},
	{xmlguard.ErrLimit, CodeResourceExceeded, true, "the XML is nested too deeply or has too large a tag"},
	{fault.ErrDepth, CodeResourceExceeded, true, "its attachments are nested more deeply than the limit allows"},
	{fault.ErrWrongPassword, CodeEncrypted, false, "the file is encrypted, and the password is wrong"},
	{fault.ErrZipEncrypted, CodeEncrypted, false, "the zip has encrypted members, which cannot be opened even with a password"},
	{fault.ErrZipMethod, CodeArchiveInvalid, false, "the zip has members that are compressed by a method other than deflate"},
	{fault.ErrCipherRefused, CodeEncrypted, false, "the file is encrypted with a method that FIPS 140-only mode does not allow"},
}

// The last outcome is the default.
var outcomes = []outcome{
	{context.DeadlineExceeded, CodeTimeout, true, "the time limit passed"},
	{context.Canceled, CodeCanceled, false, "the reading was cancelled"},
	{fault.ErrUnsupported, CodeUnsupported, false, "no text can be read from this type of file"},
	{fault.ErrInputSize, CodeInputTooLarge, true, "the file is over the size limit"},
	{zipguard.ErrInvalid, CodeArchiveInvalid, false, "the archive is damaged or lacks a part"},
	{zipguard.ErrEntries, CodeArchiveEntriesExceeded, true, "the archive has too many entries"},
	{zipguard.ErrSize, CodeArchiveSizeExceeded, true, "the content is over the limit on unpacked size"},
	{xmlguard.ErrDoctype, CodeXMLDoctype, false, "the XML declares a document type, which is refused"},
	{xmlguard.ErrInvalid, CodeXMLInvalid, false, "the XML is not well-formed"},
	{fault.ErrResource, CodeResourceExceeded, true, "the file is too complex"},
	{fault.ErrEncrypted, CodeEncrypted, false, "the file is encrypted"},
	{fault.ErrNoTextLayer, CodeNoTextLayer, false, "the PDF has no text layer, as with a scan"},
	{fault.ErrUnmapped, CodeTextUnmapped, false, "some fonts do not say which characters they draw"},
	{fault.ErrMalformed, CodeMalformed, false, "the file is damaged"},
}

func outcomeOf(err error) outcome {
	for _, o := range causes {
		if errors.Is(err, o.err) {
			return o
		}
	}
	for _, o := range outcomes {
		if errors.Is(err, o.code) || errors.Is(err, o.err) {
			return o
		}
	}
	return outcomes[len(outcomes)-1]
}

func explain(err error) string { return outcomeOf(err).note }

// output returns what the Builder kept, and the error that ended it, given the reader's own.
func (c *call) output(err error) (output text.Output, _ error) {
	full := c.env.Out.Full()
	stopped := c.budget.Err()
	failed := fault.Recover(func() error {
		output = c.finish()
		return nil
	})
	switch {
	case failed != nil:
		err = failed
	case stopped != nil && errors.Is(output.Err, stopped):
		if !errors.Is(err, fault.ErrPanic) {
			err = stopped // whatever the reader made of that
		}
	case full:
		err = nil // it lies beyond what was asked for, and the piece that reaches it will tell
	}
	if exceeded := c.env.Nest.Exceeded; exceeded != nil && (output.Err == nil || !errors.Is(output.Err, stopped)) {
		output.Err = exceeded
	}
	return output, err
}

// conclude returns what was read, given the error that ended the reading.
func (c *call) conclude(err error) Result {
	output, err := c.output(err)
	r := c.partial(output)
	r.Truncated, r.Next = output.Truncated, output.Next
	notes := output.Notes
	// A reader that meets damage goes on with other parts, so the context's end
	// may have cost text too. It must not pass for the file's final verdict.
	if ended := c.ctx.Err(); ended != nil && (err != nil || output.Err != nil) && !errors.Is(err, fault.ErrPanic) {
		err = ended
	}
	switch {
	case err != nil:
		o := outcomeOf(err)
		r.Code = o.code
		if r.Text != "" {
			o.note += ", so any further text is left out"
			r.Truncated = r.Truncated || o.isLimit
		}
		notes = append([]string{o.note}, notes...)
	case output.Err != nil:
		o := outcomeOf(output.Err)
		r.Code, notes = o.code, append([]string{o.note}, notes...)
		// All attachments draw on the limits that ran out, so it is not one part that is missing.
		r.Truncated = r.Truncated || r.Text != "" && c.req.Attachments && c.env.Nest.Exceeded != nil
	case output.Empty && len(notes) == 0:
		notes = []string{"the file holds no text"}
	}
	r.Note = strings.Join(notes, "; ")
	if r.Code != "" && r.Text == "" && !r.Truncated {
		r.Form, r.Sections = FormOpaque, nil
	}
	return r
}
