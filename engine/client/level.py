"""All that the client keeps for one level, and the scene that it makes of it."""

from engine.audio.mixer import Mixer
from engine.client.chase import ChaseCamera
from engine.client.effects import TempEntities
from engine.client.entities import TELEPORT_DISTANCE
from engine.client.follower import Follower
from engine.client.game_camera import GameCamera
from engine.client.prediction import Prediction
from engine.client.scene import Scene
from engine.client.sounds import Sounds
from engine.client.state import ClientState
from engine.client.view import Pose, View, ViewSettings
from engine.collision.trace import point_contents
from engine.map.content import Content
from engine.protocol.client_data import ClientData
from engine.protocol.codec import Message
from engine.protocol.entities import EntityUpdates
from engine.protocol.level import ServerInfo
from engine.protocol.messages import Time
from engine.protocol.own import NearbyBodies, PlayerState, RunClock
from engine.values.contents import Contents
from engine.values.entity_numbers import PLAYER
from engine.values.vec import Vec3


class ClientLevel:
    """The view follows the predicted player; in a demo or a cutscene, an entity of the updates."""

    def __init__(
        self,
        info: ServerInfo,
        content: Content,
        mixer: Mixer | None,
        prediction: Prediction,
        settings: ViewSettings,
        chase: ChaseCamera,
    ) -> None:
        self.world = ClientState(info, content)
        self.view = View(self.world, settings, content.search_path)
        self._effects = TempEntities(self.world)
        self._sounds = Sounds(info, content, mixer) if mixer else None
        self._prediction, self._settings, self._chase = prediction, settings, chase
        self._predicted, self._heard = Follower(), Follower()
        self._camera = GameCamera()
        self._followed: int | None = None  # the entity whose path `_heard` is
        prediction.enter(self.world.map, self._predicted)

    @property
    def origin(self) -> Vec3:
        """Where the viewer is at the end of the latest tick."""
        return (self._predicted if self._predicting else self._heard).origin

    @property
    def velocity(self) -> Vec3:
        return self._prediction.velocity if self._predicting else self.world.data.velocity

    @property
    def _predicting(self) -> bool:
        return self._prediction.active and self.world.view_entity == PLAYER

    def hear_update(self, message: Message) -> bool:
        """Take a message straight to its place, if it is one of those that come in every tick."""
        match message:
            case Time(time):
                self.world.begin_update(time)
                self._camera.hold()
            case ClientData():
                self.world.take_stock(message)
                self.view.hold_weapon(message.weapon_model, message.weapon_frame)
            case EntityUpdates(states):
                self.world.move_entities(states)
                self._follow_view_entity()
            case NearbyBodies() | PlayerState():
                self._prediction.hear(message)
            case _:
                return type(message) is RunClock  # only for listeners
        return True

    def hear(self, message: Message, angles: Vec3, *, skipping: bool) -> None:
        """Pass any other message to each part, which takes what is its own."""
        self.world.hear(message)
        self._prediction.hear(message)
        self._effects.hear(message)
        self._camera.hear(message)
        self.view.hear(message, self.origin, angles)
        if self._sounds:
            self._sounds.hear(message, skipping=skipping)

    def hold(self) -> None:
        """No update came in this tick, so its frames must not show the last one's motion again."""
        self.world.previous_time = self.world.time
        self._heard.hold()
        self._camera.hold()

    def scene(self, angles: Vec3, fraction: float, seconds: float, aspect: float) -> Scene:
        """The frame at this fraction of the latest tick."""
        world, view, settings = self.world, self.view, self._settings
        time = world.previous_time + (world.time - world.previous_time) * fraction
        pose = self._pose(angles, fraction)
        camera = view.camera(pose, time, seconds, aspect)
        weapon = view.weapon(pose, time)
        chasing = self._chase.active.value and not world.intermission
        if not world.intermission and (place := self._camera.at(fraction)):
            chasing, (camera.origin, camera.angles) = True, place
        elif chasing:
            walls = world.collision, self._prediction.bodies
            camera.origin, camera.angles = self._chase.place(view.eye(pose), angles, *walls), angles
        if self._sounds:
            self._sounds.listen(world, camera, seconds)
        viewer = world.view_entity, pose.origin, angles.y, chasing
        shown, lights = world.entities.at(
            time, world.model_flags, viewer, settings.blend_steps.value
        )
        if not settings.blend_frames.value:
            shown["blend"] = weapon["blend"] = 1
        contents = point_contents(world.collision, camera.origin)
        red, green, blue, cover = view.tint.at(
            time, contents, world.data.items, settings.flashes.value
        )
        return Scene(
            camera,
            time,
            styles=world.styles.at(time),
            entities=self._effects.add_beams(
                shown, time, lambda: pose.origin if chasing else view.beam_start(pose)
            ),
            weapon=weapon[:0] if chasing else weapon,
            particles=world.particles.at(time),
            lights=self._effects.add_lights(lights, time),
            lines=world.lines,
            submerged=Contents.LAVA <= contents <= Contents.WATER,
            tint=(red, green, blue, cover * settings.tints.value / 100),
        )

    def _pose(self, angles: Vec3, fraction: float) -> Pose:
        data, prediction = self.world.data, self._prediction
        if not self._predicting:
            origin = self._heard.at(fraction)
            return Pose(origin, angles, data.velocity, data.on_ground, data.view_height)
        origin, eye_height = (
            self._predicted.at(fraction),
            prediction.eye_height(data.view_height, fraction),
        )
        return Pose(origin, angles, prediction.velocity, prediction.on_ground, eye_height)

    def _follow_view_entity(self) -> None:
        if self._predicting:
            return
        world = self.world
        origin = world.entities.origin_of(world.view_entity)
        teleported = (origin - self._heard.origin).length > TELEPORT_DISTANCE
        if teleported or self._followed != world.view_entity:
            self._followed = world.view_entity
            self._heard.snap(origin)
        else:
            self._heard.advance(origin, world.data.on_ground, world.time - world.previous_time)
