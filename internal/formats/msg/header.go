package msg

import (
	"cmp"
	"strings"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/formats/mail"
)

// header gathers what is shown before the body. The header that the message
// travelled with fills the gaps, and knows the sender's time zone.
func (m *message) header() mail.Header {
	sent := mail.ParseHeader(m.out, m.root.text(pidTransportMessageHeaders))
	to, cc := m.recipients()
	from := m.sender()
	if !strings.Contains(from, "@") {
		from = cmp.Or(sent.From, from)
	}
	return mail.Header{
		Subject: cmp.Or(m.root.text(pidSubject), m.root.text(pidNormalizedSubject), sent.Subject, m.root.text(pidConversationTopic)),
		From:    from,
		To:      cmp.Or(to, m.root.text(pidDisplayTo), sent.To),
		Cc:      cmp.Or(cc, m.root.text(pidDisplayCc), sent.Cc),
		Date:    cmp.Or(sent.Date, m.root.date(pidClientSubmitTime), m.root.date(pidMessageDeliveryTime), m.localDate),
	}
}

// sender returns the author, who is not always the one who sent the message.
func (m *message) sender() string {
	name := m.root.text(pidSentRepresentingName)
	address := m.root.address(pidSentRepresentingSMTPAddress, pidSentRepresentingEmailAddress)
	if senderName := m.root.text(pidSenderName); name == "" && address == "" || name == senderName {
		name, address = senderName, cmp.Or(address, m.root.address(pidSenderSMTPAddress, pidSenderEmailAddress))
	}
	return mail.Mailbox(name, address)
}

// address returns the first of the properties that is an internet address, and
// not one of Exchange's directory.
func (o object) address(ids ...uint16) string {
	for _, id := range ids {
		if s := o.text(id); strings.Contains(s, "@") && s[0] != '/' {
			return s
		}
	}
	return ""
}

func (m *message) recipients() (to, cc string) {
	const primary, copied, typeMask = 1, 2, 0x0f
	b := m.env.Budget
	var toList, ccList []byte
	defer budget.Free(b, &toList)
	defer budget.Free(b, &ccList)
	for r := range m.recipientObjects {
		entry := mail.Mailbox(r.text(pidDisplayName), r.address(pidSMTPAddress, pidEmailAddress))
		switch r.integer(pidRecipientType) & typeMask {
		case primary:
			addMailbox(b, &toList, entry)
		case copied:
			addMailbox(b, &ccList, entry)
		}
	}
	return b.String(toList), b.String(ccList)
}

func addMailbox(b *budget.Budget, list *[]byte, entry string) {
	const separator = ", "
	if entry == "" || !budget.Grow(b, list, len(separator)+len(entry)) {
		return
	}
	if len(*list) > 0 {
		*list = append(*list, separator...)
	}
	*list = append(*list, entry...)
}
