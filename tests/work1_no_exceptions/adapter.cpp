#include "adapter.hpp"

#include <type_traits>
#include <utility>

#include "camera.hpp"

namespace lifespan::work1 {

const Abilities can{
    .be_empty = std::is_default_constructible_v<Camera>,
    .copy = std::is_copy_constructible_v<Camera> || std::is_constructible_v<Camera, Camera&>,
    .assign = std::is_move_assignable_v<Camera> || std::is_assignable_v<Camera&, Camera&>};

struct Box {
  Camera camera;
};

Box* open_camera(const std::string& name, std::size_t bytes, int& code) {
  Result<Camera> result = Camera::open(name, bytes);
  if (result) return new Box{Camera(std::move(result.value()))};
  code = result.error().code;
  return nullptr;
}

Box* move_construct(Box& from) { return new Box{Camera(std::move(from.camera))}; }
int grab(Box& box) { return box.camera.grab(); }
void destroy(Box* box) { delete box; }

}  // namespace lifespan::work1
