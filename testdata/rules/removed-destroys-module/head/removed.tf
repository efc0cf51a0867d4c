removed {
  from = module.site
}
