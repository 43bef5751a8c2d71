package msg

import (
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/formats/mail"
)

// attachAll attaches the message's attachments, and reports whether one is its body under rights management.
func (m *message) attachAll() (protected bool) {
	for o := range m.attachmentObjects {
		if m.out.Full() {
			break
		}
		a := format.Attachment{
			Name:      cmp.Or(o.text(pidAttachLongFilename), o.text(pidAttachFilename), o.text(pidDisplayName)),
			MediaType: o.text(pidAttachMIMETag),
		}
		protected = protected || a.Name == mail.ProtectedName
		if o.isPictureInBody(a) {
			continue
		}
		if a, ok := o.withContent(a); ok {
			m.out.Lost("an attachment", m.env.Attach(a))
		}
	}
	return protected
}

var pictureExtensions = strings.Fields(".png .jpg .jpeg .gif .bmp .emz .wmz")

func (o object) isPictureInBody(a format.Attachment) bool {
	const renderedInBody = 4
	if a.Name == "Picture (Device Independent Bitmap)" || a.Name == "Picture (Metafile)" { // as OLE names those in RTF
		return true
	}
	isPicture := strings.HasPrefix(a.MediaType, "image/") || slices.Contains(pictureExtensions, strings.ToLower(path.Ext(a.Name)))
	isHidden := uint16(o.value(pidAttachmentHidden, typeBoolean)) != 0
	return isPicture && (o.integer(pidAttachFlags)&renderedInBody != 0 || isHidden && o.text(pidAttachContentID) != "")
}

// withContent gives an attachment what it holds: a file, a message or an OLE object.
// It reports false for an object that is part of the body.
func (o object) withContent(a format.Attachment) (format.Attachment, bool) {
	const interfaceSize = 16 // before an object in TNEF
	content, storage := o.stream(pidAttachData, typeBinary), o.entry(pidAttachData, typeObject)
	if embedded := o.listed[tagOf(pidAttachData, typeObject)]; len(embedded) > interfaceSize {
		content = &stream{data: embedded[interfaceSize:]}
	}
	switch {
	case content != nil:
	case isMessage(storage):
		read := func(env *format.Env) error { return readStorage(env, o.m.file, storage, embeddedHeaderSize) }
		a.MediaType, a.Size = detect.MSG, storage.TotalSize()
		a.Document = func(*format.Env) format.Document { return format.Document{MediaType: detect.MSG, Read: read} }
		return a, true
	case len(storage.Children()) > 0:
		object, ok := oleobject.OfStorage(o.m.env, storage)
		object.Name, object.MediaType = cmp.Or(object.Name, a.Name), cmp.Or(object.MediaType, a.MediaType)
		return object, ok
	default:
		content = &stream{} // an empty file, or a link to one elsewhere
	}
	a.Size = content.size()
	a.Content = func() (io.Reader, error) {
		s, err := content.open()
		switch {
		case err != nil:
			return nil, err
		case content.entry == nil: // no guard counts it
			return format.Unpacked(o.m.env.Budget, s), nil
		}
		return s, nil
	}
	return a, true
}

func isMessage(storage *ole.Entry) bool {
	return storage.IsStorage() && slices.ContainsFunc(storage.Children(), func(e *ole.Entry) bool {
		return e.Name == tableName || strings.HasPrefix(e.Name, propertyPrefix)
	})
}
