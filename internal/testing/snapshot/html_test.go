package snapshot

func htmlFixtures() []fixture {
	return []fixture{
		{name: "html", file: []byte(htmlPage)},
		{name: "html-meta-charset", file: []byte("<html><meta charset=\"koi8-r\"><p>\xf0\xc1\xd2\xcf\xcd")},
		{name: "html-fragment", file: []byte("Sam <b>sails</b><br>at six"), request: named("part.html")},
		{name: "html-named-xls", file: []byte("<html><table><tr><td>Sam<td>6</table></html>"), request: named("export.xls")},
		{name: "xhtml", file: []byte(`<?xml version="1.0"?>
<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Timetable</title><script src="a.js"/></head>
<body><p>After an empty script</p><p><![CDATA[a < b]]></p></body></html>`), request: named("page.xhtml")},
	}
}

const htmlPage = `<!DOCTYPE html>
<title>Timetable</title>
<style>/* OMITTED style */</style><script>"OMITTED script"</script>
<template>OMITTED template</template><noscript>OMITTED noscript</noscript><iframe>OMITTED iframe</iframe><!-- OMITTED comment -->
<h1>Sailings</h1>
<p>Caf&eacute; &amp;   time&shy;table<br>*not bold* <ruby>港<rt>OMITTED guide</rt></ruby>
<p hidden>Merely hidden</p><p style="display:none">Hidden by style</p>
<p><a href="https://example.com/sea">Tides</a>, <a href="fares.html">fares</a>, <a href="mailto:sam@example.com">Sam</a>, <a href="javascript:x">no link</a>
<p><img src="ferry.png" alt="The ferry"> Call <code>sail()</code>
<ol start="3"><li>Fuel<ol type="a"><li>Port tank<ul><li>Dip it</ul></ol><li value="8">Ramp</ol>
<blockquote>Mind the gap</blockquote>
<dl><dt>Knot<dd>A speed</dl>
<pre>for {
  sail()
}</pre>
<table><caption>Rota</caption>
<tr><th colspan="2">Route<th>Crew
<tr><td rowspan="2">North<td>early | late<td>Alex
<tr><td>night<td>Robin
</table>
`
