# Each probe's input is compared with what Terraform made of it in the apply.

variable "zones" {
  type    = list(string)
  default = ["c", "a", "b"]
}

variable "services" {
  type = map(object({
    zone  = optional(string, "a")
    ports = optional(set(number), [443, 80])
    extra = optional(object({ peer = optional(string, "b") }), {})
    note  = optional(string)
  }))
  default = { web = { zone = "c" }, db = {} }
}

variable "index" {
  type = number
}

locals {
  ids    = { for k, n in terraform_data.named : k => n.id }
  tagged = merge({ one = terraform_data.single.id }, null, local.ids)
}

resource "terraform_data" "single" {
  input = { list = ["x", "y"] }
}

resource "terraform_data" "counted" {
  count = 3
  input = "n${count.index}"
}

resource "terraform_data" "named" {
  for_each = toset(var.zones)
  input    = each.value
}

resource "terraform_data" "none" {
  count = 0
}

module "tier" {
  source   = "./tier"
  for_each = var.services
  parent   = terraform_data.named[each.value.zone]
  peers    = terraform_data.counted[*].id
  label    = null
}

resource "terraform_data" "same_key" {
  for_each = terraform_data.named
  input    = each.value.id
}

resource "terraform_data" "shifted" {
  count = 3
  input = terraform_data.counted[(count.index + var.index) % 3].id
}

resource "terraform_data" "by_value" {
  for_each = var.services
  input    = terraform_data.named[each.value.zone].id
}

resource "terraform_data" "by_module" {
  for_each = var.services
  input    = module.tier[each.key].id
}

resource "terraform_data" "exact" {
  input = {
    template    = "a:${terraform_data.single.id}:${var.index}/${terraform_data.named["b"].id}"
    directive   = "%{for k, id in local.ids}${k}=${id};%{endfor}%{if var.index > 0}more%{endif}"
    splat       = terraform_data.counted[*].id
    old_splat   = terraform_data.counted.*.id[1]
    lone_splat  = terraform_data.single[*].id
    element     = element(terraform_data.counted[*].id, 4)
    values      = values(terraform_data.named)[*].id
    lookup      = [lookup(local.tagged, "c", "none"), lookup(local.tagged, "z", terraform_data.single.id)]
    try         = try(terraform_data.none[0].id, terraform_data.named["z"].id, terraform_data.counted[2].id)
    can         = [can(terraform_data.none[0]), can(terraform_data.counted[0].id), can(regex("^x", "y"))]
    coalesce    = coalesce("", one(terraform_data.none[*].id), terraform_data.single.id, terraform_data.counted[0].id)
    coalescelst = coalescelist(terraform_data.none[*].id, terraform_data.counted[*].id)[1]
    concat      = concat(terraform_data.none[*].id, [terraform_data.single.id], [""])[0]
    flatten     = flatten([[terraform_data.single.id], [for t in module.tier : t.all]])
    compact     = compact(["", terraform_data.single.id, null, "x"])
    distinct    = distinct([terraform_data.single.id, local.ids.a, terraform_data.single.id])
    slice       = reverse(slice(terraform_data.counted[*].id, 1, 3))
    zipmap      = zipmap(var.zones, terraform_data.counted[*].id)
    product     = [for p in setproduct(["x", "y"], values(local.ids)) : join("-", p)]
    set_product = [for p in setproduct(toset(var.zones), ["y", "x"]) : "${p[1]}${local.ids[p[0]]}"]
    grouped     = { for i, z in var.zones : i % 2 => local.ids[z]... if z != "a" }
    format      = format("%s/%03d/%[1]s/%%", terraform_data.single.id, 7)
    formatlist  = formatlist("%s:%s", terraform_data.counted[*].id, "x")
    json        = jsonencode({ b = [local.ids.a], a = "<${terraform_data.single.id}>", n = 1.5 })
    expanded    = merge([for k, id in local.ids : { (upper(k)) = id }]...)
    by_position = terraform_data.counted[index(var.zones, "a")].id
    set_order   = terraform_data.named[tolist(toset(var.zones))[0]].id
    condition   = terraform_data.single.id != "" && contains(var.zones, "c") ? local.ids.a : local.ids.b
    defaults    = [local.ids[var.services.db.extra.peer], tolist(var.services.db.ports)[0], var.services.db.note == null]
    deeper      = terraform_data.single.output.list[1]
    known_attr  = terraform_data.named[terraform_data.named["c"].input].id
    modules     = [module.tier["web"].id, values(module.tier)[0].label, module.tier["db"].where]
    file        = templatefile("${path.module}/templates/hosts.tftpl", { ids = local.ids })
    workspace   = terraform.workspace
    networks    = [cidrsubnet("10.1.0.0/16", 8, 3), cidrhost("10.1.2.0/24", -2), cidrnetmask("10.0.0.0/12"), cidrsubnet("fd00::/48", 16, 255)]
    subnets     = cidrsubnets("10.1.0.0/16", 4, 4, 8, 4)
    digests     = [md5("a"), sha1("a"), sha256("a"), base64sha256("a"), base64sha512("a"), base64decode(base64encode("é"))]
    strings     = [replace("a.b", ".", "-"), replace("a1", "/\\d/", "$0$0"), urlencode("a b/c"), dirname("a/b"), indent(2, "a\nb"), length("héé")]
    numbers     = [sum([1, 2.5]), max(1, 3), 7 / 2, -var.index, parseint("ff", 16), tonumber("12"), length(range(4))]
    truths      = [alltrue([]), anytrue([false, true]), startswith("ab", "a"), !endswith("ab", "a"), 1 == "1"]
    documents   = [jsondecode("{\"a\":[1]}"), yamldecode("a: [b]"), transpose({ a = ["1"], b = ["1", "2"] }), sort(["b", "a"]), keys(local.ids)]
  }
}

resource "terraform_data" "weak" {
  input = {
    digest     = md5(terraform_data.single.id)
    upper      = upper("${local.ids.a}/${local.ids.b}")
    in_set     = tolist(toset(terraform_data.counted[*].id))[0]
    sorted     = sort(values(local.ids))[0]
    joined_set = join(",", toset(values(local.ids)))
    compared   = local.ids.a == local.ids.b ? local.ids.a : local.ids.c
    by_unknown = terraform_data.named[terraform_data.named["c"].output].id
    split      = split(",", join(",", terraform_data.counted[*].id))[1]
    filtered   = [for id in local.ids : id if id != local.ids.a][0]
    fallback   = try(terraform_data.single.output.missing, local.ids.b)
  }
}

output "first" {
  value = terraform_data.counted[0].id
}
