package extracttest

import (
	"encoding/binary"
	"strings"
)

// TNEF builds the winmail.dat in which Outlook wraps a message ([MS-OXTNEF]). It
// has the subject, the sender, the bodies and the attachments of m.
func TNEF(m Mail) []byte {
	const (
		message, attachment                                                    = 1, 2
		attTnefVersion, attMsgProps, attAttachRendData, attData, attAttachment = 0x89006, 0x69003, 0x69002, 0x6800f, 0x69005
	)
	file := []byte("\x78\x9f\x3e\x22\x01\x00")
	add := func(level byte, id uint32, data string) {
		var sum uint16
		for _, c := range []byte(data) {
			sum += uint16(c)
		}
		file = append(append(file, level), oleUint32s(id, uint32(len(data)))+data...)
		file = binary.LittleEndian.AppendUint16(file, sum)
	}
	name, address := splitMailbox(m.From)
	add(message, attTnefVersion, oleUint32s(0x10000))
	add(message, attMsgProps, tnefProperties(
		tnefText(msgSubject, m.Subject), tnefText(msgSenderName, name), tnefText(msgSenderAddress, address),
		tnefText(msgBody, m.Text), tnefBytes(msgHTML, m.HTML), tnefBytes(msgRTF, compressRTF(m.RTF)),
	))
	for _, a := range m.Attachments {
		add(attachment, attAttachRendData, olePadded("\x01", 14))
		add(attachment, attData, a.Body)
		add(attachment, attAttachment, tnefProperties(tnefText(msgAttachFilename, a.Name)))
	}
	return file
}

func tnefProperties(properties ...string) string {
	return oleUint32s(len(properties)) + strings.Join(properties, "")
}

func tnefBytes(tag uint32, value string) string {
	return oleUint32s(tag, 1, uint32(len(value))) + value + oleZeros(-len(value)&3)
}

func tnefText(tag uint32, s string) string {
	if s != "" {
		s = oleUTF16(s + "\x00")
	}
	return tnefBytes(tag, s)
}
