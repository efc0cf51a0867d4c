dataset = "product-catalogue"
