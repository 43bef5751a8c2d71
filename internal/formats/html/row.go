package html

import (
	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
)

// ReadText is Read for the registry.
func ReadText(env *format.Env, in *format.Input, mediaType string) error {
	return Read(env, in.Reader(), Options{Charset: in.Charset(), XHTML: mediaType == detect.XHTML, SkipTitle: in.Inline})
}
