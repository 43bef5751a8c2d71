package snapshot

import (
	"time"

	"github.com/docread/docread/extracttest"
)

func mailFixtures() []fixture {
	const from = "Alex <alex@example.com>"
	full := extracttest.Mail{
		Subject: "Ferry to Łódź", From: from, To: []string{"Sam <sam@example.com>", "crew@example.com"}, Cc: []string{"Robin <robin@example.com>"},
		Date: time.Date(2025, time.June, 2, 18, 45, 0, 0, time.UTC),
		Text: "We sail at *seven*.\n\n> Is it six?", HTML: "<p>OMITTED alternative</p>",
		Attachments: []part{{Name: "fares.txt", Body: "OMITTED attachment"}},
	}
	htmlOnly := extracttest.Mail{Subject: "Tides", From: from, HTML: `<h1>June</h1><p>See the <a href="https://example.com/sea">table</a>.</p>`}
	stub := htmlOnly
	stub.Text = "This message needs a mail program that can show HTML."
	return []fixture{
		{name: "eml", file: extracttest.EML(full)},
		{name: "eml-html", file: extracttest.EML(htmlOnly)},
		{name: "eml-stub", file: extracttest.EML(stub)},
		{name: "eml-forwarded", file: []byte(emlForwarded)},
		{name: "mbox", file: []byte(mbox)},
		{name: "mhtml", file: extracttest.MHTML("Timetable", "<h1>Sailings</h1><p>Every hour</p>", part{Name: "https://example.com/a.css", Body: "/* OMITTED */"})},
		{name: "msg", file: extracttest.MSG(full)},
		{name: "msg-html", file: extracttest.MSG(htmlOnly)},
		{name: "msg-rtf", file: extracttest.MSG(extracttest.Mail{Subject: "Crew", From: from, RTF: extracttest.RTF("Sam steers.", "Robin ties up.")})},
		{name: "msg-html-in-rtf", file: extracttest.MSG(extracttest.Mail{
			Subject: "Crew", From: from,
			RTF: []byte(`{\rtf1\ansi\fromhtml1{\*\htmltag <h1>}Sam steers{\*\htmltag </h1>}\htmlrtf\par\htmlrtf0{\*\htmltag <p>}Robin ties up.}`),
		})},
	}
}

const emlForwarded = `From: =?iso-8859-1?q?Alex_at_the_caf=E9?= <alex@example.com>
To: sam@example.com
Bcc: OMITTED@example.com
Subject: =?utf-8?b?RndkOiDmuK8=?=
Date: Mon, 2 Jun 2025 18:45:00 +0200
MIME-Version: 1.0
Content-Type: multipart/mixed; boundary=b

--b
Content-Type: text/plain; charset=iso-8859-1; format=flowed
Content-Transfer-Encoding: quoted-printable

Meet at the caf=E9 before=20
we sail.
--b
Content-Type: message/rfc822

From: robin@example.com
Subject: Earlier

OMITTED forwarded message
--b--
`

const mbox = `From alex@example.com Mon Jun  2 18:45:00 2025
From: alex@example.com
To: sam@example.com
Subject: First
Date: Mon, 2 Jun 2025 18:45:00 +0000

We sail at seven.
>From the north pier.

From sam@example.com Mon Jun  2 19:00:00 2025
From: sam@example.com
To: alex@example.com
Subject: Second

I will be there.
`
