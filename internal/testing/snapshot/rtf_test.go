package snapshot

import "github.com/docread/docread/extracttest"

func rtfFixtures() []fixture {
	return []fixture{
		{name: "rtf-text", file: extracttest.RTFFromSource(`
{\fonttbl{\f1\fcharset204 Arial;}{\f2\fcharset2 Symbol;}{\f3\fcharset128 Mincho;}}{\info{\title Orchard survey}}
Pier\tab B\_2\line time\-table\par
Caf\'e9 {\f1\'cf\'e0\'f0\'ee\'ec} {\f2 W} {\f3\'8d\'60} \u8364? \u-10179?\u-8522? *not bold*\par
Sail at {\deleted OMITTED deletion}{\revised seven}{\mvf OMITTED move}{\mvt  sharp}{\v OMITTED hidden}\chatn{\*\annotation OMITTED comment}\par`)},
		{name: "rtf-numbers", file: extracttest.RTFFromSource(`
{\stylesheet{Normal;}{\s1 heading 1;}{\s2 Preformatted Text;}}
{\*\listtable{\list{\listlevel\levelnfc0\levelstartat1{\leveltext\'02\'00.;}}{\listlevel\levelnfc4\levelstartat1{\leveltext\'03(\'01);}}
{\listlevel\levelnfc23{\leveltext\'01o;}}\listid1}}
{\*\listoverridetable{\listoverride\listid1\ls1}{\listoverride\listid1{\lfolevel\listoverridestartat\levelstartat8}\ls2}}
{\listtext I.\tab}\s1 Departure\par
\pard\ls1 Fuel\par\ilvl1 Port tank\par Starboard tank\par\ilvl2 Dip it\par
\pard\outlinelevel1 Arrival\par\pard\ls2 Ramp\par\pard\s2 for \{\par sail()\par`)},
		{name: "rtf-tables", file: extracttest.RTFFromSource(`
\trowd\cellx3000\cellx4500\intbl Route\cell Crew\cell\row
\trowd\cellx1500\cellx3000\cellx4500\intbl North\cell early | late\cell Alex\cell\row
\trowd\clmgf\cellx1500\clmrg\cellx3000\cellx4500\intbl South\cell\cell
\itap2 inner\nestcell cells\nestcell{\*\nesttableprops\trowd\cellx500\cellx900\nestrow}\itap1\cell\row
\trowd\trleft3000\cellx4500\intbl Robin\cell\row\pard After the table\par`)},
		{name: "rtf-fields", file: extracttest.RTFFromSource(`
Dear {\field{\*\fldinst MERGEFIELD OMITTED}{\fldrslt Alex}}{\field{\*\fldinst PAGE}{\fldrslt OMITTED page}}\par
{\field{\*\fldinst IF {\field{\*\fldinst REF a}{\fldrslt OMITTED operand}}}{\fldrslt Paid}}\par
{\field{\*\fldinst HYPERLINK "https://example.com/outer"}{\fldrslt outer {\field{\*\fldinst HYPERLINK "https://example.com/inner"}{\fldrslt inner}} outer again}}\par
{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres1}}}{\fldrslt}} car {\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres0}}}{\fldrslt}} bicycle\par
{\field{\*\fldinst FORMDROPDOWN{\*\formfield{\fftype2\ffres1{\*\ffl OMITTED choice}{\*\ffl Return}}}}{\fldrslt}}\par
{\field{\*\fldinst FORMTEXT}{\fldrslt Robin }}{\field{\*\fldinst SYMBOL 112 \\f "Symbol"}{\fldrslt}}\par`)},
		{name: "rtf-drawings", file: extracttest.RTFFromSource(`
Gang{\shp{\*\shpinst{\shptxt In a text box\par}}{\shprslt OMITTED fallback}}way\par
{\shp{\*\shpinst{\sp{\sn gtextUNICODE}{\sv In WordArt}}}}\par
See {\pict{\*\picprop{\sp{\sn wzDescription}{\sv The ferry}}}89504e47}{\pict\bin9 OMITTED}}}{\object{\*\objdata 0105}}\par
So {\mmath{\*\moMath{\mr t=}{\mf{\mnum{\mr d+1}}{\mden{\mr v}}}{\mr +}{\mrad{\mdeg}{\me{\msSup{\me{\mr w}}{\msup{\mr 3}}}}}}}\par`)},
		{name: "rtf-notes", file: extracttest.RTFFromSource(`
{\header In a header\par}{\headerl In a header\par}{\headerf In another header\par}{\footer In a footer\chpgn\par}
The tide\chftn{\footnote\ftnalt\chftn In an endnote} turns\chftn{\footnote\chftn In a footnote}\par`)},
		{name: "rtf-named-doc", file: extracttest.RTF("The bytes decide."), request: named("letter.doc")},
		{name: "rtf-cut-short", file: []byte(`{\rtf1\ansi Before the cut\par{\b and bo`)},
	}
}
