formatter: markdown
