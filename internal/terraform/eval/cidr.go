package eval

import (
	"errors"
	"math/big"
	"net"

	"github.com/apparentlymart/go-cidr/cidr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// onNetwork specifies a function of a CIDR prefix and some whole numbers.
func onNetwork(numbers int, impl func(*net.IPNet, []*big.Int) (cty.Value, error)) *function.Spec {
	params := []cty.Type{cty.String, cty.Number, cty.Number}[:1+numbers]
	return specify(func(args []cty.Value) (cty.Value, error) {
		_, network, err := net.ParseCIDR(args[0].AsString())
		if err != nil {
			return cty.NilVal, err
		}
		var whole []*big.Int
		for _, arg := range args[1:] {
			n, accuracy := arg.AsBigFloat().Int(nil)
			if accuracy != big.Exact {
				return cty.NilVal, errors.New("not a whole number")
			}
			whole = append(whole, n)
		}
		return impl(network, whole)
	}, params...)
}

var errNoRoom = errors.New("the prefix has no room for that")

// extension checks a number of bits to add to a prefix.
func extension(network *net.IPNet, bits *big.Int) (int, bool) {
	ones, size := network.Mask.Size()
	return int(bits.Int64()), bits.IsInt64() && bits.Sign() >= 0 && bits.Int64() <= int64(size-ones)
}

var cidrHost = function.New(onNetwork(1, func(network *net.IPNet, n []*big.Int) (cty.Value, error) {
	host, err := cidr.HostBig(network, n[0])
	return cty.StringVal(host.String()), err
}))

var cidrNetmask = function.New(onNetwork(0, func(network *net.IPNet, _ []*big.Int) (cty.Value, error) {
	if network.IP.To4() == nil {
		return cty.NilVal, errors.New("IPv6 has no netmask")
	}
	return cty.StringVal(net.IP(network.Mask).String()), nil
}))

var cidrSubnet = function.New(onNetwork(2, func(network *net.IPNet, n []*big.Int) (cty.Value, error) {
	bits, ok := extension(network, n[0])
	if !ok || n[1].Sign() < 0 {
		return cty.NilVal, errNoRoom
	}
	subnet, err := cidr.SubnetBig(network, bits, n[1])
	return cty.StringVal(subnet.String()), err
}))

var cidrSubnets = func() function.Function {
	spec := onNetwork(0, consecutiveSubnets)
	spec.VarParam = &function.Parameter{Type: cty.Number}
	return function.New(spec)
}()

func consecutiveSubnets(network *net.IPNet, sizes []*big.Int) (cty.Value, error) {
	ones, _ := network.Mask.Size()
	var subnets []cty.Value
	var current *net.IPNet
	for _, size := range sizes {
		bits, ok := extension(network, size)
		if !ok || bits == 0 {
			return cty.NilVal, errNoRoom
		}
		wrapped := false
		if current == nil {
			current = &net.IPNet{IP: network.IP, Mask: net.CIDRMask(ones+bits, 8*len(network.IP))}
		} else {
			current, wrapped = cidr.NextSubnet(current, ones+bits)
		}
		if wrapped || !network.Contains(current.IP) {
			return cty.NilVal, errNoRoom
		}
		subnets = append(subnets, cty.StringVal(current.String()))
	}
	return cty.TupleVal(subnets), nil
}
