package snapshot

import "github.com/docread/docread"

func htmlFixtures() []fixture {
	return []fixture{
		{name: "html", file: []byte(htmlPage)},
		{name: "html-article", file: []byte(newsPage), request: docread.Request{Article: true, BaseURL: "https://example.com/news/"}},
		{name: "html-meta-charset", file: []byte("<html><meta charset=\"koi8-r\"><p>\xf0\xc1\xd2\xcf\xcd")},
		{name: "html-fragment", file: []byte("Sam <b>sails</b><br>at six"), request: named("part.html")},
		{name: "html-named-xls", file: []byte("<html><table><tr><td>Sam<td>6</table></html>"), request: named("export.xls")},
		{name: "xhtml", file: []byte(`<?xml version="1.0"?>
<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Timetable</title><script src="a.js"/></head>
<body><p>After an empty script</p><p><![CDATA[a < b]]></p></body></html>`), request: named("page.xhtml")},
	}
}

const newsPage = `<!DOCTYPE html>
<title>The ferry is full | Harbour News</title>
<meta property="article:published_time" content="2024-03-01T14:30:00Z">
<nav><a href="/">OMITTED menu</a></nav>
<article><h1>The ferry is full</h1><p class="byline">OMITTED byline</p>
<p>Alex and Sam took the early ferry on Friday, since Robin had said that the later one would be full.
<p>It was full all the same, and so they stood by the rail for the two hours that the <a href="crossing.html">crossing</a> takes.
<div class="share-bar">OMITTED share bar</div><p hidden>OMITTED hidden text</p>
<h2>What comes next</h2>
<p>The harbour has ordered a second boat, which is to sail from the start of May until the end of September.
<p>Until then, those who travel with a car are asked to book their places at least three days ahead.
<ul><li>Cars: 19<li>Bicycles: free</ul></article>
<aside><a href="/bus">OMITTED teaser</a></aside><footer>OMITTED footer</footer>
`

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
