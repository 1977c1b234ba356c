using UnityEngine;

public class Swinger : MonoBehaviour
{
    public Ropelab.Rope2D Vine;

    public void Toggle()
    {
        var body = GetComponent<Rigidbody2D>();
        if (Vine.Body == body) Vine.Body = null;
        else if (Vine.World.Nearest(body.worldCenterOfMass)?.Distance < 0.5) Vine.Body = body;
    }
}
