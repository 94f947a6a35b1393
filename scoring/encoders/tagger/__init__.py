"""An edit tagger in the manner of GECToR: one pass labels every word and every gap."""
