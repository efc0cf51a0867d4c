dataset = "price-list"
