package ecs

import "reflect"

// AddResource gives the world its one value of type T, which belongs to no
// entity. It panics if the world has one already.
func AddResource[T any](w *World, resource *T) {
	key := reflect.TypeFor[T]()
	if resource == nil {
		panic(misuse("the %v resource is nil; pass a pointer to a value", key))
	}
	if GetResource[T](w) != nil {
		panic(misuse("the world already has a %v resource; change it through GetResource", key))
	}
	w.resources[key] = resource
}

// GetResource returns the pointer given to [AddResource], or nil if there is none.
func GetResource[T any](w *World) *T {
	resource, _ := w.resources[reflect.TypeFor[T]()].(*T)
	return resource
}

// RemoveResource removes the world's T, which it must have.
func RemoveResource[T any](w *World) {
	key := reflect.TypeFor[T]()
	if GetResource[T](w) == nil {
		panic(misuse("the world has no %v resource to remove; check GetResource first", key))
	}
	delete(w.resources, key)
}
