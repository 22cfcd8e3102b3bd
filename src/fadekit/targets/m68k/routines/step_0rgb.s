	cmpm.b	(a0)+,(a1)+		; the quickest way past both unused bytes
@RED@@GREEN@
