orders-api:
  ci: true
storefront:
  ci: true
handbook:
  ci: false
